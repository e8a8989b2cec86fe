import json
import random
import re
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path
from shutil import copy

import pytest

from firmware_py.record.entry import Kind, canonical, public, whole
from firmware_py.record.outcomes import Outcomes
from firmware_py.record.reader import FILE_NAME
from firmware_py.record.store import write_record
from firmware_py.runner.play import Play
from rules import catalogue
from tests.firmware_py.test_export import END, ROLL, exported, played_at_random, record_of, table_of
from tests.firmware_py.test_verify import with_gaps
from tests.wander import next_key

KITT_PAYS_3 = " 1 1 0 0 5 ROLL PUSH"  # It needs a die that shows 1.


class Element:
    def __init__(self, tag, attributes=()):
        self.tag, self.attributes, self.children = tag, dict(attributes), []

    def all(self, tag=None, **wanted):
        """The elements inside it that have this tag and these attributes. `kind` is the class."""
        wanted = {"class" if name == "kind" else name: value for name, value in wanted.items()}
        found = []
        for child in (each for each in self.children if isinstance(each, Element)):
            found += [child] * (tag in (None, child.tag) and wanted.items() <= child.attributes.items())
            found += child.all(tag, **wanted)
        return found

    def texts(self, tag=None, **wanted):
        return [each.text for each in self.all(tag, **wanted)]

    @property
    def text(self):
        return " ".join(" ".join(getattr(each, "text", each) for each in self.children).split())


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("page")]

    def handle_starttag(self, tag, attributes):
        self.open[-1].children.append(element := Element(tag, attributes))
        self.open += [element] * (tag != "meta")

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, text):
        self.open[-1].children.append(text)


def parsed(source):
    (parser := _Parser()).feed(source)
    [root] = parser.open
    return root


def page(data, evening=None, **options):
    return parsed(exported(data, "html", evening, **options))


def cards(data, evening=None, **options):
    return page(data, evening, **options).texts("section", kind="sheet")


def stories(data, label, evening=None):
    """By evening, what each character has under a label."""
    found = {}
    for each in page(data, evening).all("section", kind="evening"):
        heads, *rows = ([*row.texts("th"), *row.texts("td")] for row in each.all("tr"))
        number = int(each.attributes["id"].removeprefix("evening-"))
        found[number] = {name: int(cells[heads.index(label)]) for name, *cells in rows}
    return found


def paid(data, evening=None):
    return stories(data, "Price paid", evening)


def struck(data):
    """The words that no longer count, each with those of the slip that it links to."""
    document = page(data)
    slips = {f"#{each.attributes['id']}": each.text for each in document.all("article")}
    links = (each.all("a")[0].attributes["href"] for each in document.all("p", kind="repair"))
    return [(text, slips[link]) for text, link in zip(document.texts("del"), links, strict=True)]


def words_of(entry):
    return " ".join(" ".join(text for _, text in entry["lines"]).split())


def edit(seat, text, *dice):
    (file := seat.data.parent / "edited.toml").write_text(text, encoding="utf-8")
    return seat.restart(dice or None, table=file)


def test_the_latest_evening_comes_first_with_its_slips_folded_under_its_story(sit):
    seat = sit(1, 1, table='campaign = "Ashfall"\n' + table_of("Kitt")).press((KITT_PAYS_3 + END) * 2)
    document = page(seat.data)
    assert document.texts("h2") == ["Evenings", "Sheets", "Dice", "Record"]
    assert document.texts("title") == ["Ashfall, evenings 1 to 2"]
    assert [each.texts("h3") for each in document.all(kind="evening")] == [["Evening 2"], ["Evening 1"]]
    second, first = document.all("details")
    assert "open" not in first.attributes | second.attributes
    shown = first.texts("article") + second.texts("article")
    assert " ".join(shown) == " ".join(filter(None, map(words_of, seat.entries)))


def test_names_stay_text_and_nothing_else_is_needed(sit):
    names = ["<script>alert(1)</script>", '"><img src=x onerror=y>&amp;', "Жора"]
    seat = sit(1, 1, 1, table='campaign = "</title><link>"\n' + table_of(*names))
    seat.press("1 1 0 0 5 ROLL PUSH 2 1 0 0 4 ROLL PUSH 3 1 0 0 3 ROLL PUSH # 9 3 PUSH")
    document = page(seat.data)
    assert document.texts("h1")[0].startswith("</title><link>")
    assert set(paid(seat.data)[1]) == set(names[:2]) and cards(seat.data)[0].startswith(names[0])
    assert not {"script", "img", "link"} & {each.tag for each in document.all()}
    assert not {"src", "onerror"} & {name for each in document.all() for name in each.attributes}
    assert "url(" not in document.texts("style")[0]
    places = {"#", *(f"#{each.attributes.get('id')}" for each in document.all())}
    assert {each.attributes["href"] for each in document.all("a")} <= places


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_every_game_tells_who_played_and_what_came_of_it(sit, game):
    document = page(played_at_random(sit, game, 8).data)
    assert document.all("th", scope="row") and document.all("th", scope="col")


def test_an_evenings_story_has_who_won_lost_and_paid_and_the_costliest_push(sit):
    seat = sit(1, 1, 1, 9, table=table_of("Kitt", "Bo", "Idle"))
    seat.press(KITT_PAYS_3 + " 2 1 0 2 0 ROLL PUSH 2 1 0 2 0 ROLL GIVE 1 1 0 0 5 ROLL" + END)
    assert stories(seat.data, "Won") == {1: {"Kitt": 2, "Bo": 1}}
    assert stories(seat.data, "Lost") == {1: {"Kitt": 0, "Bo": 1}}
    assert paid(seat.data) == {1: {"Kitt": 3, "Bo": 18}}
    kitts, bos, *_ = (entry["slip"] for entry in seat.entries if entry["kind"] == "throw")
    [evening] = page(seat.data).all(kind="evening")
    assert f"Costliest Push Bo 18 #{bos:04d}" in evening.texts("p", kind="row")
    assert f"Costliest Push 3 #{kitts:04d}" in cards(seat.data)[0]


def highlights(data):
    """Those of the campaign and then of each evening, without their slips."""
    parts = (each for each in page(data).all("div") if each.attributes.get("class", "").startswith("sheet"))
    rows = (part.all("p", kind="row") for part in parts)
    return [[row.text.rpartition(" #")[0] for row in part if row.all("a")] for part in rows if part]


@pytest.mark.parametrize(
    ("dice", "keys", "pushed"),
    [
        ([1], "# 7 1 1 5 0 1 5 0 5 ROLL GIVE", None),
        ([1], "# 7 1 1 5 0 1 5 0 5 ROLL PUSH", "Seat 1 9"),
        ([4, 6], "1 7 0 PUSH 2 5 0 3 1 ROLL PUSH GIVE PUSH ROLL", "Seat 1 & Seat 2 9"),
        ([5, 5], "# 1 1 5 0 2 5 0 ROLL PUSH 3 ROLL 4 ROLL", None),
        ([5, 3], "# 1 1 5 0 2 5 0 ROLL PUSH PUSH 3 ROLL 4 ROLL", "Seat 2 2"),
        ([1], f"{KITT_PAYS_3} # 8 7 1 4 0 ROLL", "Seat 1 3"),
    ],
    ids=["magic given up", "magic paid down", "split", "a tie's bids", "a Push and bids", "set by hand"],
)
def test_the_costliest_push_is_what_was_pushed_for(sit, dice, keys, pushed):
    seat = sit(*dice).press(keys)
    assert seat.facts("outcome") and any(paid(seat.data)[1].values())
    found = [row for part in highlights(seat.data) for row in part if "Push" in row]
    assert found == ([f"Costliest Push {pushed}"] if pushed else [])


def test_no_total_is_called_highest_while_a_0_may_be_higher(sit):
    seat = sit(1, 3, table='game = "dice"\nrolls = { low = "1d4-3" }').press("1 1 ROLL 1 1 ROLL")
    assert [each["total"] for each in seat.facts("outcome")] == [-2, 0]
    assert not highlights(seat.data)


def carried_on(sit, name, *dice):
    """A new box that has a record which an earlier release wrote."""
    (seat := sit()).close()
    for each in seat.data.iterdir():
        each.unlink()
    lines = (Path(__file__).parents[1] / "records" / name).read_text().splitlines()
    write_record(seat.data, map(json.loads, lines), {})
    return seat.restart(dice)


@pytest.mark.parametrize("name", ["format-3-stick/record.jsonl", "format-4-stick/record-gm.jsonl"])
def test_what_an_earlier_release_did_not_tally_is_claimed_only_of_later_evenings(sit, name):
    """Kitt had Pushed for 7, and seat 2 had paid 9 down for magic and then Given."""
    seat = carried_on(sit, name, 1)
    assert not highlights(seat.data) and paid(seat.data) == {1: {"Kitt": 7, "Seat 2": 9}}
    seat.press("1 1 0 0 8 ROLL PUSH")
    assert highlights(seat.data) == [["Costliest Push since evening 2 Kitt 3"], ["Costliest Push Kitt 3"]]
    won = "Won since evening 2 1" if "format-3" in name else "Won 2"
    assert won in cards(seat.data)[0]


def test_a_players_copy_that_is_played_on_claims_nothing_of_the_evenings_that_it_came_with(sit, tmp_path):
    entries = sit(1).press("1 1 0 2 0 ROLL PUSH" + END).entries
    (copy := tmp_path / "players.jsonl").write_text("".join(canonical(public(e)) + "\n" for e in entries))
    seat = carried_on(sit, copy, 1).press(KITT_PAYS_3)
    assert highlights(seat.data)[0] == ["Costliest Push since evening 2 Seat 1 3"]


def test_the_sheets_are_the_same_whether_or_not_the_box_had_added_them_up(sit, tmp_path):
    seat = played_at_random(sit, "rustbelt", 12)
    assert len(seat.entries) > 40
    assert exported(seat.data, "html") == exported(record_of(tmp_path / "bare", seat.entries), "html")


def test_a_deadlock_is_counted_once_for_the_table(sit):
    seat = sit(5, 3).press("# 1 1 5 0 2 5 0 ROLL PUSH PUSH 3 ROLL 4 ROLL")
    assert seat.facts("reveal")
    assert "Deadlocks 1" in page(seat.data).texts("p", kind="row")


def test_a_story_is_as_the_repairs_left_it(sit):
    seat = sit(*[1] * 7, table=table_of("Kitt", "Bo", "Al"))
    seat.press("1 1 0 0 5 ROLL PUSH 1 1 0 0 6 ROLL PUSH")  # 3 and 4
    seat.press("3 1 0 5 0 ROLL PUSH # 9 3 PUSH")  # void
    seat.press("2 1 0 4 0 ROLL PUSH # 9 2 GIVE")  # taken back
    seat.press("2 1 0 0 4 ROLL GIVE # 9 2 PUSH" + END)  # 2
    seat.press("2 1 0 2 2 ROLL PUSH # 9 1 2 9 ROLL PUSH")  # 20, corrected to 7
    assert paid(seat.data) == {2: {"Bo": 7}, 1: {"Kitt": 7, "Bo": 2}}
    assert paid(seat.data, "1") == {1: {"Kitt": 7, "Bo": 2}}


def test_a_story_outlasts_the_plays_that_can_be_put_right(sit, monkeypatch):
    monkeypatch.setattr("firmware_py.export.totals.MOST_PLAYS", 2)
    monkeypatch.setattr("firmware_py.record.history.MOST_PLAYS", 2)
    assert paid(sit(*[1] * 5).press(KITT_PAYS_3 * 5).data) == {1: {"Seat 1": 15}}


def test_a_voided_roll_and_its_booking_are_struck_out_with_a_link_to_the_void(sit):
    seat = sit(1, 1).press(KITT_PAYS_3 + " 1 1 0 2 0 ROLL PUSH GIVE 1")
    voided = [entry for entry in seat.entries if entry.get("play") == seat.entries[-1]["play"]]
    assert "booking" in {entry["kind"] for entry in voided}
    found = struck(seat.press("# 9 3 PUSH").data)
    assert " ".join(text for text, _ in found) == " ".join(map(words_of, voided))
    assert all("VOID" in repair for _, repair in found)


def test_a_take_back_strikes_out_only_the_choice_and_what_followed(sit):
    seat = sit(1).press("1 1 0 2 0 ROLL")
    before = len(seat.entries)
    undone = seat.press("PUSH").entries[before:]
    [(text, repair)] = struck(seat.press("# 9 2 GIVE").data)
    assert text == " ".join(map(words_of, undone)) and "TAKEN BACK" in repair


def test_a_correction_strikes_out_all_but_the_dice(sit):
    seat = sit(1).press("1 1 0 2 0 ROLL PUSH")
    _, throw, *facts = seat.entries
    [(text, repair)] = struck(seat.press("# 9 1 2 9 ROLL PUSH").data)
    assert throw["kind"] == "throw" and text == " ".join(map(words_of, facts)) and "CORRECTED" in repair


def test_a_round_that_is_bid_again_is_struck_out(sit):
    seat = sit(5, 3).press("# 1 1 5 0 2 5 0 ROLL PUSH PUSH 3 ROLL")
    before = len(seat.entries)
    undone = seat.press("4 ROLL").entries[before:]
    [(text, repair)] = struck(seat.press("# 9 5 PUSH").data)
    assert text == " ".join(map(words_of, undone)) and "BIDS VOID" in repair


def test_a_later_play_stands_through_a_repair_and_is_not_struck_out(sit):
    seat = sit(1).press("1 1 0 2 0 ROLL PUSH GIVE 1 # 8 2 1 1 1 5 ROLL")
    recovery = words_of(seat.entries[-1])
    seat.press("# 9 1 2 9 ROLL PUSH GIVE 1")
    assert struck(seat.data) and recovery not in [text for text, _ in struck(seat.data)]
    assert not [text for text, _ in struck(seat.data) if text.startswith(words_of(seat.entries[-1]))]


@pytest.mark.parametrize("game", ["rustbelt", "storypath"])
def test_what_is_not_struck_out_is_what_the_play_comes_to_when_run_again(sit, game, seed=2):
    seat, chance = sit(table=f'game = "{game}"\n{table_of("Kitt", "Bo")}'), random.Random(f"{game} {seed}")
    plays, read, repairs = (
        Outcomes(),
        0,
        ("# 9 1 1 2 ROLL", "# 9 1 2 3 ROLL", "# 9 2", "# 9 5 PUSH", "* GIVE"),
    )
    for turn in range(1, 300):
        seat.press("* *" if seat.screen.startswith("Evening and setup\n") else next_key(seat.page, chance))
        if turn % 12:
            continue
        entries = seat.press(chance.choice(repairs)).entries
        for entry in entries[read:]:
            plays.fold(whole(entry))
        read, history = len(entries), seat.campaign.runner.history
        for stored in history.plays:
            standing = (
                each for each in entries if each.get("play") == stored.id and each["n"] not in plays.struck
            )
            told = [[each["kind"], each["data"]] for each in standing if each["kind"] not in tuple(Kind)]
            facts = [[fact.kind, fact.data] for fact in Play.load(history, stored).facts]
            assert canonical(told) == canonical(facts)


def test_a_sheet_is_as_it_stood_when_the_export_ends(sit):
    seat = sit(1, 1, table=table_of("Kitt", "Bo")).press(KITT_PAYS_3 + END + KITT_PAYS_3)
    [first, idle], [second, _], [whole, _] = (cards(seat.data, evening) for evening in ("1", "2", None))
    assert first.startswith("Kitt seat 1") and "Price in all 3" in first and "tonight" not in first.lower()
    assert "Price in all 6" in second and "Price in all 6" in whole
    assert idle == "Bo seat 2"


def test_a_figure_that_was_set_by_hand_is_on_the_card_once(sit):
    seat = sit(1, table=table_of("Kitt")).press(KITT_PAYS_3 + " # 8 7 1 4 0 ROLL")
    [card] = cards(seat.data)
    assert re.findall(r"Price paid (\d+)", card) == ["40"]


@pytest.mark.parametrize("setting", ["# 8 7 1 4 0 ROLL", "# 8 7 1 0 0 4 0 1 1 ROLL"])
def test_an_evenings_price_is_the_papers_tonight(sit, setting):
    seat = sit(1, 1, table=table_of("Kitt")).press(f"{KITT_PAYS_3} {setting} {KITT_PAYS_3} {END}")
    [tonight] = re.findall(r"tonight (\d+)", seat.paper.rpartition("SUMMARY")[2])
    assert paid(seat.data) == {1: {"Kitt": int(tonight)}}


def test_plain_dice_add_nothing_to_another_games_story(sit):
    seat = sit(1, 6, 6).press(KITT_PAYS_3 + " # 0 9 1 2 6 ROLL")
    assert len(seat.facts("throw")) == 2
    assert page(seat.data).texts("th", scope="col") == ["Won", "Price paid"]


def test_each_game_that_was_played_has_its_sheets_and_the_one_in_use_is_first(sit):
    seat = sit(1, table=table_of("Kitt")).press(KITT_PAYS_3 + " # 0 5 2 # 0 5 3 # 7 4 1 4 ROLL")
    vampire, rustbelt = cards(seat.data)
    assert "Hunger 4" in vampire and "Price paid 3" in rustbelt


def test_counters_are_on_the_cards_of_the_characters_and_of_the_table(sit):
    seat = sit(table="counters = { doom = 3 }\n" + table_of("Kitt") + 'counters = { hp = "18/24" }')
    assert cards(seat.data) == ["Kitt seat 1 hp 18/24", "The table doom 3"]


def test_seats_without_names_have_sheets(sit):
    [card] = cards(sit(1).press("4 1 0 0 5 ROLL PUSH").data)
    assert card.startswith("Seat 4") and "Price paid 3" in card


def test_a_player_who_is_away_keeps_a_sheet(sit):
    seat = edit(sit(1, table=table_of("Bo", "Kitt")).press("2 1 0 0 5 ROLL PUSH"), table_of("Bo"))
    _, card = cards(seat.data)
    assert card.startswith("Kitt away") and "Price paid 3" in card


def test_an_npcs_card_has_only_what_play_has_shown_unless_it_is_the_gms(sit):
    seat = sit(table='[[npc]]\nname = "Foreman"\nattributes = { tough = 8, savvy = 77 }')
    assert "Foreman" not in exported(seat.data, "html")
    assert "Savvy 77" in cards(seat.data, gm=True)[0]
    [card] = cards(seat.press("# 8 5 1 7 ROLL 7 1 0 0 5 ROLL").data)
    assert card.startswith("Foreman seat 7") and "Tough 8" in card and "Savvy" not in card


def test_sheets_and_stories_follow_a_rename(sit):
    seat = sit(1, table=table_of("Kit")).press(KITT_PAYS_3)
    edit(seat, table_of("Kitt"), 1).press("PUSH" + KITT_PAYS_3)
    assert paid(seat.data) == {1: {"Kitt": 6}}
    assert cards(seat.data)[0].startswith("Kitt seat 1")


def test_a_newcomer_in_the_same_seat_has_a_story_of_their_own(sit):
    seat = sit(1, table=table_of("Kit")).press(KITT_PAYS_3)
    edit(seat, table_of("Bo"), 1).press("GIVE 1 1 0 0 4 ROLL PUSH")
    assert paid(seat.data) == {1: {"Kit": 3, "Bo": 2}}


@pytest.mark.parametrize("format", [1, 3])
def test_an_older_record_has_its_sheets_and_stories(tmp_path, format):
    copy(Path(__file__).parents[1] / f"records/format-{format}.sqlite", tmp_path / FILE_NAME)
    assert cards(tmp_path)[0].startswith("Kitt seat 1")
    assert "Kitt" in page(tmp_path).texts("th")


def test_the_number_and_hash_are_the_latest_closing_slips(sit):
    seat = sit().press((ROLL + END) * 2)
    closing, on_paper = seat.slip.split()[0], seat.slip.splitlines()[-2:]
    document = page(seat.restart().data)
    assert document.texts("code") == ["".join(on_paper)]
    assert f"{closing} , of evening 2" in document.texts("p")[-2]


def test_switching_on_only_to_save_makes_no_evening_and_loses_no_slip(sit):
    seat = sit().press(END).restart().press(ROLL + END).restart().press(END).restart()
    document = page(seat.data)
    assert document.texts("title") == ["Rollbox, evening 2"] and len(document.all(kind="evening")) == 1
    assert len(document.all("article")) == len({entry["slip"] for entry in seat.entries if entry["lines"]})
    notes = document.all("details")[0].texts("p", kind="note")
    assert [note.split()[1:3] for note in notes] == [
        ["1", "had"],
        ["2", "begins"],
        ["3", "had"],
        ["4", "had"],
    ]


def test_a_summary_alone_is_no_play(sit):
    seat = sit(1).press(KITT_PAYS_3 + END).restart().press("# 8 3 1 ROLL" + END)
    assert page(seat.data).texts("title") == ["Rollbox, evening 1"]


def test_an_evening_has_the_date_that_it_was_played_on(sit, tmp_path):
    def title(*entries):
        numbered = [entry | {"n": n} for n, entry in enumerate(entries, 1)]
        return page(record_of(tmp_path / str(len(entries)), numbered)).texts("title")[0]

    opening, *roll = sit().press(ROLL).entries
    early, late = ({**opening, "kind": "notice", "data": {"date": f"2031-05-0{day}"}} for day in (1, 4))
    assert title(opening, *roll, late) == "Rollbox, evening 1, 2031-05-04"
    assert title(opening, early, late, *roll, early) == "Rollbox, evening 1, 2031-05-04"


def test_a_gap_is_told_at_the_top(sit, tmp_path):
    entries = sit().press(ROLL * 3).entries
    assert not page(record_of(tmp_path / "whole", entries)).all(kind="warning")
    document = page(record_of(tmp_path / "gapped", with_gaps(entries, 3, 4)))
    assert document.texts(kind="warning")[0].startswith("Part of the record was lost")
    assert "Entries 3 to 4 are missing." in document.text


def test_real_dice_are_plotted_apart(sit):
    seat = sit().press(ROLL * 2 + " # 9 3 PUSH # 0 3 5 ROLL 5 7 1 0 0 ROLL 3 3 ROLL")
    box, real = page(seat.data).all("figure")
    assert box.texts("h3") + real.texts("h3") == ["The box's d10 6 thrown", "Real d10 2 thrown, typed in"]
    rolled = Counter(face for entry in seat.entries if "key" in entry for face in entry["faces"])
    assert box.texts("span") == [f"{face} \xd7{rolled[face]}" for face in range(1, 11)]


def test_real_fudge_dice_have_three_faces_and_are_not_blamed_for_the_rest(sit):
    seat = sit(table='game = "dice"\nrolls = { fate = "3dF" }').press(
        "# 0 3 1 ROLL 1 1 ROLL GIVE 0 PUSH ROLL"
    )
    [figure] = page(seat.data).all("figure")
    assert figure.texts("span") == [f"{face} \xd71" for face in (1, 2, 3)]


def test_real_fudge_dice_are_told_from_the_d6_that_share_their_throw(sit):
    rolls = ('rolls = { go = "1d6" }\n', 'rolls = { go = "1dF" }\n')
    table = f'game = "dice"\n{table_of("Kitt")}{rolls[0]}[[character]]\nname = "Bo"\nseat = 2\n{rolls[1]}'
    seat = sit(table=table).press("# 0 3 1 2 ROLL * PUSH ROLL 1 ROLL 6 PUSH ROLL")
    assert [entry["faces"] for entry in seat.entries if entry["kind"] == "throw"] == [[6, 5]]
    d6, fudge = page(seat.data).all("figure")
    assert "6 \xd71" in d6.texts("span") and "3 \xd71" in fudge.texts("span")
