import random
import re
from collections import Counter
from fractions import Fraction
from html.parser import HTMLParser
from math import comb
from pathlib import Path
from shutil import copy

import pytest

from firmware_py.export.plot import bars_of, dice
from firmware_py.record.entry import Kind, canonical, whole
from firmware_py.record.outcomes import Outcomes
from firmware_py.record.reader import FILE_NAME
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


def test_the_hash_and_count_are_the_latest_closing_slips(sit):
    seat = sit().press((ROLL + END) * 2)
    on_paper = seat.slip.splitlines()[-3:]
    document = page(seat.restart().data)
    assert document.texts("code") == ["".join(on_paper[1:])]
    assert on_paper[0] in document.texts("p")[-2]


def test_switching_on_only_to_save_makes_no_evening_and_loses_no_slip(sit):
    seat = sit().press(END).restart().press(ROLL + END).restart().press(END).restart()
    document = page(seat.data)
    assert document.texts("title") == ["Rollbox, evening 2"] and len(document.all(kind="evening")) == 1
    assert len(document.all("article")) == len({entry["slip"] for entry in seat.entries if entry["lines"]})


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
    assert document.texts(kind="warning")[0].startswith("2 entries were lost")
    assert "Entries 3 to 4 are missing." in document.text


def test_real_dice_are_plotted_apart(sit):
    seat = sit().press(ROLL * 2 + " # 9 3 PUSH # 0 3 5 ROLL 5 7 1 0 0 ROLL 3 3 ROLL")
    box, real = page(seat.data).all("figure")
    assert box.texts("h3") + real.texts("h3") == ["The box's d10 6 thrown", "Real d10, typed in 2 thrown"]
    rolled = Counter(face for entry in seat.entries if "key" in entry for face in entry["faces"])
    assert box.texts("span") == [f"{face} \xd7{rolled[face]}" for face in range(1, 11)]


def test_real_fudge_dice_have_three_faces_and_are_not_blamed_for_the_rest(sit):
    seat = sit(table='game = "dice"\nrolls = { fate = "3dF" }').press(
        "# 0 3 1 ROLL 1 1 ROLL GIVE 0 PUSH ROLL"
    )
    [figure] = page(seat.data).all("figure")
    assert figure.texts("span") == [f"{face} \xd71" for face in (1, 2, 3)]


@pytest.mark.parametrize(("sides", "plots"), [(6, 1), (10, 3), (20, 7)])
@pytest.mark.parametrize("thrown", [1, 2, 7, 60, 600])
def test_the_band_is_the_narrowest_that_keeps_its_promise(thrown, sides, plots):
    ways = [comb(thrown, times) * (sides - 1) ** (thrown - times) for times in range(thrown + 1)]
    allowed = Fraction(sides**thrown, 100 * sides * 2 * plots)
    bar = next(bars_of(sides, Counter({1: thrown}), plots))
    assert sum(ways[: bar.low]) <= allowed < sum(ways[: bar.low + 1])
    assert sum(ways[bar.high + 1 :]) <= allowed < sum(ways[bar.high :])


def verdict(**plots):
    faces = {("box", int(die[1:])): counts for die, counts in plots.items()}
    return parsed("".join(dice(faces))).texts("p")[0]


def test_the_dice_get_one_of_three_verdicts():
    fair = Counter(dict.fromkeys(range(1, 7), 100))
    assert verdict(d6=fair, d20=Counter({3: 1})) == "The dice look fair."
    assert verdict(d6=Counter({1: 3, 2: 4, 6: 2})) == "The dice are too few to tell."
    # Six sixes in six come once in 46,656, and any of twelve tails would have drawn the eye.
    assert verdict(d6=Counter({6: 6})).endswith("1 campaign in 4,000, or fewer.")
    assert verdict(d6=fair + Counter({6: 60})).startswith(
        "The box's d6: 6 came up 160 times, where about 110"
    )
    runs = Counter(dict.fromkeys(range(1, 101), 10)) + Counter({91: 30, 100: 30})
    assert "91\u2013100 came up 160 times" in verdict(d100=runs)


def test_honest_dice_seldom_draw_a_warning_however_many_plots_there_are():
    chance = random.Random(1)

    def campaign():
        return {
            f"d{sides}": Counter(chance.choices(range(1, sides + 1), k=60)) for sides in (4, 6, 8, 10, 12)
        }

    assert sum(verdict(**campaign()) != "The dice look fair." for _ in range(150)) <= 3


@pytest.mark.parametrize("sides", [2, 21, 37, 91, 100])
def test_every_face_is_in_one_bar_and_a_short_last_run_is_not_blamed(sides):
    bars = [*bars_of(sides, Counter(dict.fromkeys(range(1, sides + 1), 100)), 1)]
    assert [face for bar in bars for face in bar.faces] == list(range(1, sides + 1))
    assert all(bar.low <= bar.times == 100 * len(bar.faces) <= bar.high for bar in bars)
