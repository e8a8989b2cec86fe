"""The small print of the exports: the plots, the tallies of an evening, and each slip's markup."""

import csv
from collections import Counter
from io import BytesIO, StringIO

import pytest

from firmware_py.export.fairness import Bar, bars_of
from firmware_py.export.markup import as_html, escaped
from firmware_py.export.plot import dice
from firmware_py.export.slips import Slips
from firmware_py.export.span import lines_of
from firmware_py.export.totals import Evening
from firmware_py.record.outcomes import Outcome, Repair
from rules.words import Row
from tests.firmware_py.test_export import END, exported
from tests.firmware_py.test_html_export import page, parsed

CHECK = "1 1 0 0 5 ROLL PUSH"


def plot(faces):
    return parsed("".join(dice(faces)))


@pytest.mark.parametrize(("times", "odd"), [(2, True), (3, False), (7, False), (8, True)])
def test_a_bar_on_the_edge_of_its_band_is_fair(times, odd):
    assert Bar(range(1, 2), times, 5, low=3, high=7).is_odd == odd


@pytest.mark.parametrize(("sides", "widths"), [(20, [1] * 20), (21, [3] * 7), (22, [3] * 7 + [1])])
def test_faces_share_a_bar_only_above_20_sides(sides, widths):
    bars = list(bars_of(sides, Counter(range(1, sides + 1)), 0.01))
    assert [len(bar.faces) for bar in bars] == widths
    assert [(bar.times, bar.likely) for bar in bars] == [(width, width) for width in widths]


def test_plots_go_by_source_and_then_by_size_and_say_how_the_dice_came():
    kinds = [("given", 4), ("fudge", 3), ("real", 6), ("box", 20), ("box", 6)]
    assert plot({kind: Counter([1]) for kind in kinds}).texts("h3") == [
        "The box's d6 1 thrown",
        "The box's d20 1 thrown",
        "Real d6 1 thrown, typed in",
        "Real Fudge dice 1 thrown, with 1 for minus and 3 for plus",
        "Given d4 1 thrown, not rolled",
    ]


def test_a_shared_bar_is_listed_by_its_range_and_labelled_by_its_highest_face():
    figure = plot({("box", 100): Counter([1, 10, 11])})
    assert figure.texts("span")[:2] == ["1\u201310 \u00d72", "11\u201320 \u00d71"]
    assert figure.texts("text") == [str(face) for face in range(10, 101, 10)]


def test_the_verdict_names_the_oddest_face_and_only_odd_bars_stand_out():
    figure = plot({("box", 5): Counter({1: 1000, 2: 1150, 3: 700, 4: 1150, 5: 1000})})
    assert "3 came up in 700 of 5,000 throws, where about 1,000 was likely." in figure.text
    kinds = [each.attributes["class"] for each in figure.all("rect")[1::2]]
    assert kinds == ["bar", "bar outside", "bar outside", "bar outside", "bar"]


def test_bars_stand_side_by_side_on_the_floor_and_the_tallest_fills_the_plot():
    bars = plot({("box", 2): Counter({1: 900, 2: 300})}).all("rect")[1::2]
    sizes = [[float(bar.attributes[name]) for name in ("x", "y", "width", "height")] for bar in bars]
    assert sizes == [[34, 0, 102, 120], [204, 80, 102, 40]]


def test_right_to_left_words_are_set_apart_together_and_without_their_numbers():
    words = "\u05d0\u05d1 \u05d2\u05d3"
    assert escaped(f"{words} 12 Zo\u00eb") == f"<bdi>{words}</bdi> 12 Zo\u00eb"


@pytest.mark.parametrize(("name", "kind"), [("Blood", "row"), (" Blood", "row under")])
def test_an_indented_row_is_set_under_the_one_above(name, kind):
    assert as_html(Row(name, "3")) == f'<p class="{kind}"><span>Blood</span> <b>3</b></p>\n'


def test_a_reprint_names_its_range_and_blank_lines_are_left_out():
    entry = {"kind": "reprint", "lines": [["bold", "#0009"], ["plain", ""]], "data": {"first": 2, "last": 7}}
    assert lines_of(entry) == [("bold", "#0009"), ("plain", "(copy of #0002 to #0007)")]


def test_an_entry_with_no_lines_makes_no_slip_and_no_note_of_its_repair():
    slips = Slips(BytesIO())
    for n, text in enumerate(["", "kept", "undone"], 1):
        slips.add({"n": n, "slip": n, "evening": 1, "kind": "fact", "lines": [["plain", text]]})
    void = Repair("Voided", 9)
    shown = parsed("".join(slips.of_evening(1, 3, {1: void, 3: void})))
    assert shown.texts("article") == ["kept", "undone Voided: #0009"]


def test_the_first_play_to_reach_a_best_keeps_it_and_incidental_dice_add_nothing():
    evening = Evening(1)
    for slip, amount in enumerate([2, 5, 5, 3], 1):
        evening.add(Outcome(1, slip, "game", tallies=[("Won", "Kitt", amount, "a")]))
    evening.add(Outcome(1, 9, "game", incidental=True, tallies=[("Won", "Kitt", 50, "a")]))
    assert (list(evening.tallies.values()), list(evening.best.values())) == ([15], [(5, 2)])


@pytest.mark.parametrize(
    ("game", "label", "known"), [("ours", "Won", True), ("ours", "Lost", False), ("other", "Lost", True)]
)
def test_a_play_with_few_tallies_casts_doubt_only_on_the_rest_of_its_own_games(game, label, known):
    limits = {("ours", frozenset(["Won"])), ("ours", frozenset(["Won", "Lost"]))}
    assert Evening(1, limits=limits).knows(game, label) == known


def test_one_evening_has_no_index_and_two_are_listed_latest_first(sit):
    box = sit(1, 1).press(f"{CHECK} {END}")
    one = page(box.data)
    assert not one.all("nav", kind="index") and "Best of the campaign" not in one.text
    assert one.texts("title") == ["Rollbox, evening 1"]
    assert one.texts("h2") == ["Evenings", "Sheets", "Dice", "Record"]
    two = page(box.restart([1]).press(CHECK).data, gm=True)
    assert two.texts("nav", kind="index") == ["2 1"]
    assert two.texts("title") == ["Rollbox, evenings 1 to 2, the GM's copy"]


def test_an_evening_with_no_roll_says_so(sit):
    text = page(sit().data).text
    assert "No dice were rolled." in text and "There are no dice yet." in text
    assert "closing slip" not in text and "lost to damage" not in text


def test_csv_gives_a_source_and_a_key_only_for_a_throw(sit):
    box = sit().press("1 1 0 9 9 ROLL PUSH")
    rows = list(csv.DictReader(StringIO(exported(box.data, "csv"))))
    assert [(row["kind"], row["source"], row["key"][:4]) for row in rows if row["source"] or row["key"]] == [
        ("throw", "box", "key ")
    ]
    assert not any(row["cut"] for row in rows)


def test_a_later_evening_as_text_starts_with_its_opening_slip(sit):
    box = sit(5, 5).press(f"1 7 0 1 0 ROLL {END} 1 7 0 1 0 ROLL")
    assert exported(box.data, "text", "2").startswith("#")
