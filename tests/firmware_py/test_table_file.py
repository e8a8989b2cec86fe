import re
from pathlib import Path

import pytest

from firmware_py.cli import main
from firmware_py.config import toml_file
from firmware_py.config.table_file import parse_table
from firmware_py.reporting.errors import UserError
from hw.printed_line import COLUMNS

CLEAN = """[[character]]
name = "Zoë"
seat = 1
attributes = { tough = 4, savvy = 7, spry = 3 }
psyche = { hunger = 6, "faith: The Book" = 12 }

[[npc]]
name = "Brug"
"""
SCORES = {"attributes": {"Tough": 4, "Savvy": 7, "Spry": 3}, "psyche": {"Hunger": 6, "Faith: The Book": 12}}


def read(tmp_path, raw):
    (tmp_path / "table.toml").write_bytes(raw)
    return parse_table(toml_file.read_text(tmp_path / "table.toml")).sheets


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("character", "Character").replace("seat", "SEAT").replace("savvy", "Savvy"),
        CLEAN.replace("= 1\n", '= "1"\n').replace("7", '" 7"').replace("4", "4.0"),
        CLEAN.replace("ë", "e\u0308"),
        CLEAN.replace('"Brug"', '" Brug\u200b\u00a0"'),
        CLEAN.replace("[[npc]]", "[npc]"),
        CLEAN.replace("[[npc]]", "[[character]]"),
        CLEAN.replace("[[npc]]", "[[Character]]"),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, text):
    assert read(tmp_path, text.encode()) == {
        "": {},
        "zoë": {"who": {"name": "Zoë", "seat": 1}, **SCORES},
        "brug": {"who": {"name": "Brug"}},
    }


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("attributes", "atributes", 'Zoë: unknown key "atributes". Did you mean "attributes"'),
        ("seat", "saet", 'Zoë: unknown key "saet". Did you mean "seat"'),
        ("savvy", "savy", 'Zoë\'s attributes: "savy" looks like a misspelling of "savvy"'),
        ("hunger", "hungry", 'Zoë\'s psyche: unknown key "hungry". Did you mean "hunger"'),
        ("spry", "Tough", 'Zoë\'s attributes: "tough" is given twice'),
        ("seat = 1", "seat = 1\nSeat = 2", 'Zoë: "seat" is given twice'),
        ('name = "Zoë"', 'nmae = "Zoë"', 'character 1: unknown key "nmae". Did you mean "name"'),
        ("[[npc]]", "[[character]]\nseat = 1", "Zoë and Brug: two characters are in seat 1"),
        ("[[npc]]", "[[npc]]\nseat = 2", "Brug: an NPC is seated from the menu"),
        ("Brug", "ZOË", "two characters have this name"),
        ("seat = 1", "seat = 12", "Zoë's seat: .* from 0 to 9"),
        ("= 7", "= true", "Zoë's attributes, Savvy"),
        ("= 7", '= "seven"', "Zoë's attributes, Savvy"),
        ("Brug", "B" * 41, "limit of 40 characters"),
        ("Brug", " ", "nothing between the quotes"),
        ("[[character]]", "[[charactr]]", 'Did you mean "character"'),
        ("[[character]]", 'game = "vampyre"\n[[character]]', 'Did you mean "vampire"'),
        ('"Brug"', "\u201cBrug\u201d", "curly quotes"),
        ("seat = 1", "seat\u00a0= 1", "no-break space"),
        ("[[npc]]", "```", 'Line 7 is "```"'),
        ("[[npc]]", "#" * 200_000, "limit of 128 KB"),
        ("[[npc]]", "x = " + "[" * 50_000, "not valid TOML"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(tmp_path, old, new, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, CLEAN.replace(old, new).encode())


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(tmp_path, encoding):
    with pytest.raises(UserError, match="save it again as UTF-8"):
        read(tmp_path, CLEAN.encode(encoding))


def test_check_prints_the_characters_as_understood(tmp_path, capsys):
    (tmp_path / "table.toml").write_text(CLEAN, encoding="utf-8")
    assert main(["check", str(tmp_path / "table.toml")]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Seat 1: Zoë",
        "  attributes: Tough 4, Savvy 7, Spry 3 (house)",
        "  psyche: Hunger 6, Faith: The Book 12",
        "NPC: Brug",
    ]
    assert main(["check", str(tmp_path / "missing.toml")]) == 1
    assert "No such file" in capsys.readouterr().err


def test_a_bad_file_is_reported_and_the_box_plays_by_seat_number(sit):
    box = sit(3, 6, 2, table=CLEAN.replace("seat", "saet"))
    assert box.screen.startswith('BAD TABLE FILE\nLine 3: unknown key. Did you mean "seat"?')
    assert "Line 3: unknown key" in box.slip
    assert "Seat 1 Attribute 7 Advantage 2" in box.press("1 7 2 1 5 ROLL PUSH").slip


def test_control_codes_in_a_name_print_as_text(sit):
    box = sit(9, table='[[character]]\nname = "A\\u001b@B\\u001dV\\u0000\\nC"\nseat = 1')
    plain = sit(9, table='[[character]]\nname = "A @B V C"\nseat = 1')
    assert box.press("1 7 0 1 5 ROLL").slip == plain.press("1 7 0 1 5 ROLL").slip
    assert box.rig.printer.received.count(b"\x1b") == plain.rig.printer.received.count(b"\x1b")
    assert b"\x1d" not in box.rig.printer.received


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Zoë Łęczycka", "Zoe Leczycka"),
        ("Щукин", "Shchukin"),
        ("Bartholomew Featherstonehaugh the Third", "Bartholomew Featherstonehaugh\nthe Third"),
    ],
)
def test_a_long_or_accented_name_is_legible(sit, name, printed):
    box = sit(1, table=f'[[character]]\nname = "{name}"\nseat = 1').press("1 7 0 1 5 ROLL")
    assert printed in box.slip
    assert max(len(line.text) for line in box.rig.printer.paper) <= COLUMNS
    assert not box.rig.box.frame().clipped


def test_the_game_is_remembered_until_the_menu_or_the_file_changes_it(sit, tmp_path):
    box = sit(table='game = "Vampire"')
    assert box.campaign.game_name == "vampire"
    assert box.press("# 0 5 2").restart().campaign.game_name == "storypath"
    (tmp_path / "table0.toml").write_text('game = "The Rustbelt"')
    assert box.restart().screen.startswith("The table's game?")
    assert box.press("PUSH").campaign.game_name == "rustbelt"


def test_the_manuals_example_reads():
    manual = (Path(__file__).parents[2] / "docs/gm/table-file.md").read_text(encoding="utf-8")
    assert list(parse_table(manual.split("```")[1].removeprefix("toml")).sheets) == ["", "kitt", "foreman"]


def test_check_survives_a_terminal_that_lacks_a_letter(tmp_path, monkeypatch):
    (tmp_path / "table.toml").write_text(CLEAN, encoding="utf-8")
    with (tmp_path / "out").open("w", encoding="ascii") as terminal:
        monkeypatch.setattr("sys.stdout", terminal)
        assert main(["check", str(tmp_path / "table.toml")]) == 0
    assert "Seat 1: Zo\\xeb" in (tmp_path / "out").read_text()


WHOLE = """troubles = [
  "Quisling one",
  "Quisling two",
]
counters = { quisling = 3 }

[[npc]]
attributes = {
  tough = 4,
  savvy = 77,
}
name = "Quisling"
concept = "Shady quisling"
harm = { blood = 4, sweat = 0, tears = 0, manaburn = 0, owed = 3 }
injuries = { "quisling arm" = 20 }
counters = { bullets = 6, hp = "18/24" }
marks = { hunger = 2, "health aggravated" = 1 }

[npc.rolls]
spot = { dice = "d%", under = 45 }
move = { dice = "2d6+1", results = { "6-" = "Quisling", "7+" = "Hit" } }
"""


def test_every_kind_of_value_is_read():
    sheets = parse_table(WHOLE).sheets
    assert sheets[""] == {"troubles": {"": ["Quisling one", "Quisling two"]}, "counters": {"quisling": 3}}
    assert sheets["quisling"] == {
        "who": {"name": "Quisling"},
        "attributes": {"Tough": 4, "Savvy": 77},
        "concept": {"": "Shady quisling"},
        "harm": {"Blood": 4, "Sweat": 0, "Tears": 0, "Manaburn": 0, "Owed": 3},
        "injuries": {"quisling arm": 20},
        "counters": {"bullets": 6, "hp": "18/24"},
        "marks": {"Hunger": 2, "Health aggravated": 1},
        "rolls": {
            "spot": {"dice": "d%", "under": 45},
            "move": {"dice": "2d6+1", "results": {"6-": "Quisling", "7+": "Hit"}},
        },
    }


@pytest.mark.parametrize("typed", ['"18 / 24"', '" 18/24 "', "'18/24'", '"\uff11\uff18/24"'])
def test_a_maximum_may_be_typed_loosely(typed):
    assert parse_table(WHOLE.replace('"18/24"', typed)) == parse_table(WHOLE)


@pytest.mark.parametrize(
    ("old", "new", "line", "named"),
    [
        ('one",', 'one"', 3, "Quisling two"),
        ('"Quisling two"', "[]", 3, "phrase 2"),
        ('"Quisling two"', '"Quisling two', 3, "Quisling two"),
        ("quisling = 3", "quisling = 3, quisling = 4", 5, "quisling"),
        ("quisling = 3", "quisling = 3, Quisling = 4", 5, "quisling"),
        ("savvy", "savy", 10, "Quisling's attributes"),
        ("77", "177", 10, "Quisling's attributes, Savvy"),
        ('name = "Quisling"', "name = Quisling", 12, "Quisling"),
        ('name = "Quisling"', "", 7, "npc 1"),
        ('"Shady quisling"', '["Shady quisling"]', 13, "Quisling's concept"),
        ("concept", "quisling", 13, "quisling"),
        ("concept", "troubles", 13, "above the first character"),
        ("blood = 4", "blood = -77", 14, "Quisling's harm, Blood"),
        ("blood = 4", "blood = 4.5", 14, "Quisling's harm, Blood"),
        ("blood", "quisling", 14, "Quisling's harm"),
        ("= 20", '= "quisling"', 15, "Quisling's injuries, quisling arm"),
        ('{ "quisling arm" = 20 }', "77", 15, "Quisling's injuries"),
        *[
            ("18/24", bad, 16, "Quisling's counters, hp")
            for bad in ("77/24", "0/0", "1/2/3", "/24", "-1", "77 hp")
        ],
        ('"18/24"', "18/24", 16, "18/24"),
        ("hunger = 2", "hunger = 77", 17, "Quisling's marks, Hunger"),
        ("d%", "quisling", 20, "Quisling's rolls, spot"),
        ('"7+"', '"77+"', 21, "Quisling's rolls, move"),
    ],
)
def test_check_names_a_mistake_and_the_box_gives_only_its_line_and_cause(old, new, line, named):
    with pytest.raises(toml_file.Mistake) as caught:
        parse_table(WHOLE.replace(old, new))
    assert named in str(caught.value)
    assert caught.value.discreetly.startswith(f"Line {line}: ")
    assert not re.search("quisling|77|bullets|spot|move", caught.value.discreetly.lower())


def test_a_refused_file_leaves_no_secret_on_the_screen_the_paper_or_the_record(sit, caplog):
    box = sit(table=WHOLE.replace('one",', 'one"'))
    told = box.screen + box.paper + str(box.entries) + caplog.text
    assert "Line 3" in told and "Quisling" not in told
