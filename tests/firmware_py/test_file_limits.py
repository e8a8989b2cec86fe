"""The table file and the settings at their limits, and the words for their mistakes."""

import logging

import pytest

from firmware_py.config import toml_file
from firmware_py.config.last_fault import keeping_faults, last_fault
from firmware_py.config.names import alike, visible
from firmware_py.config.settings import SettingsStore
from firmware_py.config.table_file import parse_table, read_table_text
from firmware_py.config.table_in_words import describe
from firmware_py.config.table_writer import table_text
from firmware_py.config.toml_file import Mistake
from firmware_py.reporting.errors import UserError
from tests.campaign.table import table

KB = 1024


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = “b”", "curly quotes cannot"),
        ("a = \u2018b\u2019", "curly quotes cannot"),
        ('a = "“b', "a quote is missing"),
        ("a =\u00a01", "no-break space"),
        ("a = 1\na = 2", "given twice"),
        ("a = {b = 1, b = 2}", "given twice"),
        ("a = [1 2]", "a comma, a closing bracket"),
        ('a = "b\n', "a quote is missing"),
        ("a = 'b", "a quote is missing"),
        ("# \x01", "control code"),
        ('a = "\\q"', "backslash"),
        ('a = "\\uZZZZ"', "backslash"),
        ('a = "\\ud800"', "backslash"),
        ("a = b", "must be a number"),
        ("a = 1 b", "must be a number"),
        ("a = 2024-02-30", "must be a number"),
        ("a b = 1", "expected key = value"),
    ],
)
def test_bad_toml_is_explained_in_the_boxs_own_words(text, cause):
    with pytest.raises(Mistake) as raised:
        toml_file.parse(text)
    assert cause in raised.value.cause


@pytest.mark.parametrize(("start", "limit"), [("", 128), ("# saved = 1\n", 128), ("\n Saved = 1\n", 1280)])
def test_a_table_file_may_be_exactly_as_large_as_its_limit(tmp_path, start, limit):
    path = tmp_path / "table.toml"
    path.write_text(start.ljust(limit * KB))
    assert len(read_table_text(path)) == limit * KB
    path.write_text(start.ljust(limit * KB + 1))
    with pytest.raises(Mistake, match=f"limit of {limit} KB"):
        read_table_text(path)


def test_a_table_file_may_have_two_hundred_characters():
    assert len(parse_table(table(*range(200))).sheets) == 201
    with pytest.raises(Mistake, match="more than 200 characters"):
        parse_table(table(*range(201)))


@pytest.mark.parametrize(("stamp", "most"), [("", 40), ('saved = "x"\n', 400)])
def test_a_saved_file_has_ten_times_the_room_for_values(stamp, most):
    def rolls(count):
        return f'{stamp}game = "dice"\n[rolls]\n' + "".join(f'r{n} = "1d6"\n' for n in range(count))

    assert len(parse_table(rolls(most)).sheets[""]["rolls"]) == most
    with pytest.raises(Mistake, match=f"more than {most} of a kind"):
        parse_table(rolls(most + 1))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\nattributes = { tough = 1 }", "Line 2: the attributes line must go under a character."),
        (table(Al=1) + 'game = "dice"', "Line 4: the game line must go above the first character."),
        (table(Al=1) + 'troubles = ["x"]', "Line 4: the troubles line must go above the first character."),
        (table(Al=0, Bo=0), "Line 6: two characters are in seat 0."),
        (table(Al=9, Bo=10), "Line 6: this is not a whole number from 0 to 9."),
        (table("Al") + "[[npc]]\n", 'Line 3: this character has no "name" line.'),
        (table(Al=1) + "attributes = 3", "Line 4: expected keys with values, in { }."),
        (table(Al=1) + "attributes = {\ntough = 1,\nTOUGH = 2,\n}", "Line 6: this is given twice."),
    ],
)
def test_a_mistake_is_placed_on_its_own_line(text, said):
    with pytest.raises(Mistake) as raised:
        parse_table(text)
    assert raised.value.discreetly == said


@pytest.mark.parametrize(
    ("text", "blank"),
    [("# Nobody", True), ('game = "The  Rust-belt"', False), ('campaign = "A"', False), (table("Al"), False)],
)
def test_a_file_is_blank_only_if_it_says_nothing(text, blank):
    assert parse_table(text).blank is blank


def test_a_file_is_described_by_seat_and_then_npcs_and_then_the_table():
    text = 'troubles = ["Rain", "Rust"]\n' + table("Guard") + table(campaign=None, Zoe=9, Al=0)
    file = parse_table(text + "attributes = { savvy = 2, tough = 1 }")
    assert file.players == {"zoe", "al"}
    assert describe(file) == [
        "Seat 0: Al",
        "  attributes: Tough 1, Savvy 2",
        "Seat 9: Zoe",
        "NPC: Guard",
        "troubles:",
        "  1. Rain",
        "  2. Rust",
    ]
    assert describe(parse_table("")) == ["The file names nobody, so the box will play by seat number."]


def test_a_comment_follows_its_characters_id_and_a_quoted_hash_is_no_comment():
    old = table(Bo=2) + '# The boss\n[[npc]]\nname = "No #1"\nid = "x"\n'
    text = table_text(parse_table('[[npc]]\nname = "Al"\nid = "x"\n' + table("Cy")), old)
    assert text.startswith('# The boss\n[[npc]]\nname = "Al"') and text.count("#") == 1


def store(tmp_path, text):
    (tmp_path / "settings.toml").write_text(text)
    return SettingsStore(tmp_path / "settings.toml", tmp_path)


@pytest.mark.parametrize(
    ("key", "good", "bad"),
    [
        ("pins.chip", (0, 255), (-1, 256)),
        ("display.bus", (0, 255), (-1, 256)),
        ("display.address", (0x08, 0x77), (0x07, 0x78)),
        ("printer.baud", (1200, 2400, 4800, 38400, 57600, 230400, 460800), (600, 1201, 921600)),
        ("printer.line_seconds", (0, 5), (-0.01, 5.01, "nan")),
        ("printer.port", ('" /dev/x"',), ('"dev/x"', '"/dev/\\tx"')),
        ("pins.buzzer", ('" None "',), (0, 1, 2, 3, 14, 15, 28)),
        ("pins.columns", (), ([7, 8], [7, 8, 9, 10], 7)),
    ],
)
def test_a_setting_takes_its_whole_range_and_no_more(tmp_path, key, good, bad):
    refused = [value for value in (*good, *bad) if store(tmp_path, f"{key} = {value}").complaints]
    assert refused == list(bad)


def test_only_the_first_three_mistakes_in_the_settings_are_told(tmp_path):
    complaints = store(tmp_path, "[pins]\nroll = 0\ngive = 0\npush = 0\nbuzzer = 0").complaints
    assert [words.partition(":")[0] for _, words in complaints] == [
        "[pins] roll",
        "[pins] give",
        "[pins] push",
    ]


def test_a_finding_of_none_is_forgotten_and_a_finding_of_zero_is_kept(tmp_path):
    store(tmp_path, "").keep({"printer.baud": 9600, "display.bus": 0})
    store(tmp_path, "").keep({"printer.baud": None})
    settings = store(tmp_path, "").settings
    assert (settings.printer.baud, settings.display.bus) == (19200, 0)


def test_a_near_spelling_is_alike_and_a_far_one_is_not():
    assert (alike("Abcdefg", ["abcdefx"]), alike("Abcdef", ["abcdex"]), alike("Zoe", ["zoë"])) == (
        "abcdefx",
        None,
        "zoë",
    )
    assert (visible("a\tb"), visible("a\tb", "?")) == ("a b", "a?b")


def test_the_last_fault_is_one_line_of_300_letters_and_never_a_users_mistake(tmp_path):
    with pytest.raises(UserError), keeping_faults(tmp_path, lambda: None):
        logging.error("a\n b%s", "c" * 400)
        raise UserError("Not a fault")
    assert last_fault(tmp_path) == "a b".ljust(300, "c")
