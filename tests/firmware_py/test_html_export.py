import re
from collections import Counter
from fractions import Fraction
from html.parser import HTMLParser
from math import comb
from pathlib import Path
from shutil import copy

import pytest

from firmware_py.export.plot import fair_range, plot
from firmware_py.record.reader import FILE_NAME
from rules import catalogue
from tests.firmware_py.test_export import END, ROLL, exported, played_at_random, record_of, table_of
from tests.firmware_py.test_verify import with_gaps

KITT_PAYS_3 = " 1 1 0 0 5 ROLL PUSH"  # It needs a die that shows 1.


class Document(HTMLParser):
    """Each piece of text, under the tag that it is in."""

    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self._texts = [], [], []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, text):
        if text.strip():
            self._texts.append((self.tags[-1], text.strip()))

    def texts(self, *tags):
        return [text for tag, text in self._texts if tag in tags or not tags]


def section(source, title):
    return re.search(f'<h2 id="{title}">.*?(?=<h2|</body>)', source, re.DOTALL)[0]


def sheets(data, evening=None):
    """The words of each sheet."""
    cards = re.findall(r'<section class="sheet">.*?</section>', exported(data, "html", evening), re.DOTALL)
    return [" ".join(Document(card).texts()) for card in cards]


def tallies(data, evening=None):
    return Document(section(exported(data, "html", evening), "tallies")).texts("caption", "bdi", "td")


def edit(seat, text, *dice):
    (file := seat.data.parent / "edited.toml").write_text(text, encoding="utf-8")
    return seat.restart(dice or None, table=file)


def test_sheets_come_first_then_the_evenings_then_the_dice(sit):
    seat = sit(1, 1, table='campaign = "Ashfall"\n' + table_of("Kitt")).press((KITT_PAYS_3 + END) * 2)
    source = exported(seat.data, "html")
    assert Document(source).texts("h2") == ["Sheets", "Evenings", "Dice", "Tallies", "Record"]
    assert Document(source).texts("title")[0] == "Ashfall, evenings 1 to 2"
    evenings = Document(section(source, "evenings"))
    assert evenings.texts("h3") == ["Evening 1", "Evening 2"]
    assert evenings.texts("p") == [text.strip() for e in seat.entries for _, text in e["lines"] if text]
    assert seat.entries[-1]["hash"] in section(source, "record")


def test_names_stay_text_and_nothing_else_is_needed(sit):
    names = ["<script>alert(1)</script>", '"><img src=x onerror=y>&amp;', "Жора"]
    seat = sit(1, 1, 1, table='campaign = "</title><link>"\n' + table_of(*names))
    source = exported(seat.press("1 1 0 0 5 ROLL PUSH 2 1 0 0 4 ROLL PUSH 3 1 0 0 3 ROLL PUSH").data, "html")
    document = Document(source)
    assert document.texts("bdi")[0] == "</title><link>"
    assert [name for name in Document(section(source, "sheets")).texts("bdi") if name in names] == names
    assert Document(section(source, "tallies")).texts("bdi") == names
    assert not {"script", "img", "link"} & set(document.tags)
    assert not {"src", "onerror"} & dict(document.attributes).keys()
    assert "url(" not in source
    places = {"#", *(f"#{value}" for name, value in document.attributes if name == "id")}
    assert {value for name, value in document.attributes if name == "href"} <= places


def test_a_sheet_is_as_it_stood_when_the_export_ends(sit):
    seat = sit(1, 1, table=table_of("Kitt", "Bo")).press(KITT_PAYS_3 + END + KITT_PAYS_3)
    [first], [second], [whole] = (sheets(seat.data, evening) for evening in ("1", "2", None))
    assert first.startswith("Kitt seat 1 Price paid 3")
    assert whole.startswith("Kitt seat 1 Price paid 6, tonight 3 Price owed")
    assert second == whole
    assert "There is nothing on the sheet of <bdi>Bo</bdi>." in exported(seat.data, "html")


def test_each_game_that_was_played_has_its_sheets_and_the_one_in_use_is_first(sit):
    seat = sit(1, table=table_of("Kitt")).press(KITT_PAYS_3 + " # 0 5 2 # 0 5 3 # 7 4 1 4 ROLL")
    assert Document(section(exported(seat.data, "html"), "sheets")).texts("h3") == ["Vampire", "The Rustbelt"]
    vampire, rustbelt = sheets(seat.data)
    assert vampire.startswith("Kitt seat 1 Hunger 4")
    assert rustbelt.startswith("Kitt seat 1 Price paid 3")


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_every_game_names_every_player_before_the_slips(sit, game):
    seat = played_at_random(sit, game, 2)
    names = Document(section(exported(seat.data, "html"), "sheets")).texts("bdi")
    players = {each.name for each in seat.campaign.roster.members if each.seat}  # The keys may rename one.
    assert len(players) >= 3 and players <= set(names)


def test_seats_without_names_have_sheets(sit):
    [sheet] = sheets(sit(1).press("4 1 0 0 5 ROLL PUSH").data)
    assert sheet.startswith("Seat 4 Price paid 3")


def test_a_player_who_is_away_keeps_a_sheet(sit):
    seat = edit(sit(1, table=table_of("Bo", "Kitt")).press("2 1 0 0 5 ROLL PUSH"), table_of("Bo"))
    [sheet] = sheets(seat.data)
    assert sheet.startswith("Kitt away Price paid 3")


def test_an_npc_is_not_on_a_sheet_before_taking_part(sit):
    seat = sit(table='[[npc]]\nname = "Foreman"\nattributes = { tough = 8 }')
    assert "Foreman" not in exported(seat.data, "html")
    [sheet] = sheets(seat.press("# 8 5 1 7 ROLL").data)
    assert sheet.startswith("Foreman seat 7 Tough 8")


def test_sheets_and_tallies_follow_a_rename(sit):
    seat = sit(1, table=table_of("Kit")).press(KITT_PAYS_3)
    edit(seat, table_of("Kitt"), 1).press("PUSH" + KITT_PAYS_3)
    assert tallies(seat.data) == ["Price paid", "Kitt", "6"]
    assert sheets(seat.data)[0].startswith("Kitt seat 1 Price paid 6")


def test_a_newcomer_in_the_same_seat_has_a_tally_of_their_own(sit):
    seat = sit(1, table=table_of("Kit")).press(KITT_PAYS_3)
    edit(seat, table_of("Bo"), 1).press("GIVE 1 1 0 0 4 ROLL PUSH")
    assert tallies(seat.data) == ["Price paid", "Kit", "3", "Bo", "2"]


def test_a_record_of_format_1_has_its_sheets_and_tallies(tmp_path):
    copy(Path(__file__).parents[1] / "records/format-1.sqlite", tmp_path / FILE_NAME)
    assert re.match("Kitt seat 1 Tough 4 .* Price paid 170.* Injury 12 Challenge 15", sheets(tmp_path)[0])
    assert "Kitt" in tallies(tmp_path)


def test_tallies_follow_the_repair_of_an_earlier_roll(sit, tmp_path):
    seat = sit(1, table=table_of("Kitt")).press(KITT_PAYS_3 + " # 8 1 1 1 2 ROLL # 9 1 2 9 ROLL PUSH")
    assert tallies(seat.data) == ["Price paid", "Kitt", "7"]
    entries = seat.entries
    _, booking = entries[-1]["private"]["replayed"]
    booking["tallies"] = [["Price paid", "Kitt", 10, "seat 1"]]
    assert tallies(record_of(tmp_path / "knock-on", entries)) == ["Price paid", "Kitt", "17"]


def test_tallies_outlast_the_plays_that_can_be_put_right(sit, monkeypatch):
    monkeypatch.setattr("firmware_py.export.totals._UNSETTLED", 2)
    assert tallies(sit(*[1] * 5).press(KITT_PAYS_3 * 5).data) == ["Price paid", "Seat 1", "15"]


def test_an_evening_has_its_date_though_the_box_learnt_it_late(sit, tmp_path):
    entries = sit().press(ROLL).entries
    entries.append({**entries[0], "n": len(entries) + 1, "kind": "notice", "data": {"date": "2031-05-04"}})
    source = exported(record_of(tmp_path / "dated", entries), "html")
    assert Document(source).texts("title")[0] == "Rollbox, evening 1, 2031-05-04"
    assert Document(section(source, "evenings")).texts("small") == ["2031-05-04"]


def test_a_gap_is_told_at_the_top(sit, tmp_path):
    entries = sit().press(ROLL * 3).entries
    assert "lost" not in exported(record_of(tmp_path / "whole", entries), "html")
    source = exported(record_of(tmp_path / "gapped", with_gaps(entries, 3, 4)), "html")
    assert "2 entries were lost" in source.partition("<h2")[0]
    assert "Entries 3 to 4 are missing." in section(source, "evenings")


def test_tallies_are_as_they_finally_stand(sit):
    seat = sit(*[1] * 6, table=table_of("Kitt", "Bo"))
    seat.press("1 1 0 0 5 ROLL PUSH 1 1 0 0 6 ROLL PUSH")  # 3 and 4
    seat.press("2 1 0 5 0 ROLL PUSH # 9 3 PUSH")  # void
    seat.press("2 1 0 4 0 ROLL PUSH * GIVE")  # taken back
    seat.press("2 1 0 0 4 ROLL GIVE * PUSH" + END)  # 2
    seat.press("2 1 0 2 2 ROLL PUSH")  # 20, the next evening
    for evening, totals in ("1", ["Kitt", "7", "Bo", "2"]), (None, ["Bo", "22", "Kitt", "7"]):
        assert tallies(seat.data, evening) == ["Price paid", *totals]


def test_real_dice_are_plotted_apart(sit):
    seat = sit().press(ROLL * 2 + " # 9 3 PUSH # 0 3 5 ROLL 5 7 1 0 0 ROLL 3 3 ROLL")
    source = exported(seat.data, "html")
    assert Document(section(source, "dice")).texts("h3", "small") == [
        "The box's d10",
        "6 dice",
        "Real d10, typed in",
        "2 dice",
    ]
    bars = [int(times) for times in re.findall(r"<title>\d+: (\d+)</title>", source)]
    rolled = Counter(face for entry in seat.entries if "key" in entry for face in entry["faces"])
    assert bars == [rolled[face] for face in range(1, 11)] + [0, 0, 2, 0, 0, 0, 0, 0, 0, 0]


@pytest.mark.parametrize("sides", [6, 10, 20])
@pytest.mark.parametrize("dice", [1, 2, 7, 60, 600])
def test_the_band_is_the_narrowest_that_keeps_its_promise(dice, sides):
    ways = [comb(dice, times) * (sides - 1) ** (dice - times) for times in range(dice + 1)]
    allowed = Fraction(sides**dice, 20 * sides * 2)
    low, high = fair_range(dice, 1 / sides, sides)
    assert sum(ways[:low]) <= allowed < sum(ways[: low + 1])
    assert sum(ways[high + 1 :]) <= allowed < sum(ways[high:])


def test_a_loaded_die_is_pointed_out():
    fair = Counter(dict.fromkeys(range(1, 7), 100))
    assert "Every face is in that range" in plot("d6", 6, fair)
    assert "Outside that range: 6." in plot("d6", 6, fair + Counter({6: 60}))


def test_a_large_die_is_plotted_in_runs_of_faces():
    fair = Counter(dict.fromkeys(range(1, 101), 10))
    assert plot("d100", 100, fair).count("<rect") == 10
    assert "Outside that range: 91&ndash;100." in plot("d100", 100, fair + Counter({91: 30, 100: 30}))


@pytest.mark.parametrize("sides", [2, 21, 37, 91, 100])
def test_every_face_is_in_one_bar_and_a_short_last_run_is_not_blamed(sides):
    drawn = plot("die", sides, Counter(dict.fromkeys(range(1, sides + 1), 100)))
    assert (
        sum(int(times.replace(",", "")) for times in re.findall(r": ([\d,]+)</title>", drawn)) == sides * 100
    )
    assert "Outside" not in drawn
