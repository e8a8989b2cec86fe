"""Names, cuts, bids, reasons, lists and a table file's questions, one page at a time."""

import pytest

from firmware_py.pages import file_questions
from firmware_py.pages.bids import BidPage
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.cut import CutPage
from firmware_py.pages.farewell import FarewellPage
from firmware_py.pages.listing import ListPage
from firmware_py.pages.naming import NamePage
from firmware_py.pages.page import Item
from firmware_py.pages.result import ResultPage
from firmware_py.roster.merge import Conflict
from firmware_py.screen.font import ELLIPSIS
from hw.keys import Key
from rules.steps import Bids, Choice
from rules.words import Text
from tests.firmware_py.test_pages import press
from tests.seat import tabs, words


def ignore(*answer):
    pass


def title(page):
    return words(page).splitlines()[0]


@pytest.mark.parametrize(
    ("start", "keys", "name"),
    [
        ("", "2 2 2 2", "2"),
        ("", "9 9 9 9 9 9", "W"),
        ("", "2 PUSH 2", "Aa"),
        ("", "2 2 3", "Bd"),
        ("", "2 1 3", "A-D"),
        ("", "6 1 1 3", "M'd"),
        ("", "0 2 0 PUSH 0 3 0", "A D"),
        ("", "7 7 7 7 7 7", "S"),
        ("Al", "2 GIVE 2", "Ala"),
        ("a" * 39, "2 2 3", "a" * 39 + "b"),
    ],
)
def test_a_name_is_typed_as_on_a_phone(start, keys, name):
    taken = []
    press(NamePage("Name?", taken.append, None, start), f"{keys} ROLL")
    assert taken == [name]


@pytest.mark.parametrize(
    ("start", "keys", "top", "hints"),
    [
        ("", "", "Name? 22=b", {"*": "back"}),
        ("", "2", "A 2 again: b", {"ROLL": "Done", "GIVE": "Erase", "PUSH": "Keep A"}),
        ("Al", "2 2", "Alb 2 again: c", {"ROLL": "Done", "GIVE": "Erase", "PUSH": "Keep b"}),
        ("", "0", "0 again: 0", {"GIVE": "Erase", "PUSH": "Keep space"}),
        ("Abcdefghijk", "", "Abcdefghijk_", {"ROLL": "Done", "GIVE": "Erase"}),
        ("Abcdefghijkl", "", f"{ELLIPSIS}cdefghijkl_", {"ROLL": "Done", "GIVE": "Erase"}),
    ],
)
def test_a_name_page_says_what_each_key_would_do(start, keys, top, hints):
    page = press(NamePage("Name?", None, lambda: None, start), keys)
    assert (title(page), tabs(page)) == (top, hints)


@pytest.mark.parametrize("key", ["2", "GIVE"])
def test_a_names_refusal_stays_until_the_name_changes(key):
    page = NamePage("Name?", lambda name: "Taken", None, "Al")
    assert not page.press(Key.ROLL) and title(page) == "Taken"
    assert title(press(page, key)).startswith("A")


def test_a_cut_has_one_to_eighteen_digits():
    taken = []
    page = CutPage(taken.append, lambda: taken.append("back"))
    assert words(page).endswith("\n_")
    press(page, f"ROLL 5 * * {'1 ' * 17} 2 3 ROLL")
    assert taken == ["back", "1" * 17 + "2"]


def test_a_bid_is_its_last_three_digits_and_each_bidder_is_counted():
    taken, pages = [], []
    first = BidPage(
        Bids("bids", ((1, "Kitt"), (2, "Zoe")), "Deadlock", "Most wins"), taken.append, pages.append
    )
    assert words(first) == "Deadlock 1 of 2\nKitt\nType your bid. It is hidden.\nMost wins"
    press(first, "ROLL 1 2 3 4 ROLL")
    assert words(pages[0]).startswith("Deadlock 2 of 2\nZoe")
    press(pages[0], "0 ROLL")
    assert taken == [[234, 0]]


@pytest.mark.parametrize(
    ("keys", "answer"),
    [
        ("1 PUSH", (True, 0)),
        ("2 3 PUSH", (True, 1)),
        ("3 PUSH", (True, None)),
        ("2 0 PUSH", (True, None)),
        ("2 * PUSH", (True, None)),
        ("2 GIVE", (False, None)),
    ],
)
def test_only_a_push_gives_the_lit_reason(keys, answer):
    taken = []
    press(ChoicePage(Choice("c", 1, (Text("Push?"),), reasons=("Pride", "Fear")), taken.append, None), keys)
    assert taken == [answer]


@pytest.mark.parametrize(("ask", "top"), [("", "Push?"), ("Why?", "Why?")])
def test_a_digit_lists_the_reasons(ask, top):
    choice = Choice("c", 1, (Text("Push?"), Text("Price 2")), reasons=("Pride", "Fear"), reason_ask=ask)
    page = ChoicePage(choice, ignore, None)
    assert tabs(page) == {"1-2": "say why", "GIVE": "GIVE", "PUSH": "PUSH"}
    assert not page.press(Key("0"))
    assert words(press(page, "2")) == f"{top}\n1 Pride\n2 Fear\n0 Don't say"
    assert page.parts()[1].chosen == "2"


def numbered(count, taken):
    return ListPage(
        "Which?",
        [Item(f"A rather long label {n}", lambda n=n: taken.append(n)) for n in range(1, count + 1)],
        None,
    )


@pytest.mark.parametrize(
    ("count", "keys", "picked"), [(10, "0 1", [10, 1]), (11, "0 1 0", [10]), (11, "1 5 1", [11])]
)
def test_only_a_list_of_over_ten_has_keys_of_two_digits(count, keys, picked):
    taken = []
    press(numbered(count, taken), keys)
    assert taken == picked


def test_a_long_list_counts_its_screens_and_turns_to_a_half_typed_key():
    page = numbered(24, [])
    total = int(tabs(page)["PUSH"].removeprefix("More 1/"))
    assert tabs(press(page, "PUSH " * (total - 1)))["PUSH"] == f"Top {total}/{total}"
    assert words(press(page, "2")).startswith("Which? 2_\n1 A") and tabs(page)["ROLL"] == "Pick 2"
    assert title(press(page, "PUSH")) == "Which?" and "ROLL" not in tabs(page)


def test_a_result_says_what_becomes_of_an_offer_in_place_of_where_repairs_are():
    page = ResultPage((), ignore, lambda: None, if_left="owed")
    assert tabs(page) == {"#": "menu", "0-9": "next roll, owed", "*": "home"}


def test_the_farewell_says_what_it_waits_for_and_what_is_left():
    assert words(FarewellPage(lambda: "Saving")).endswith("Do not unplug yet. Saving")
    page = FarewellPage(lambda: "")
    assert words(page).endswith("The last slips are printing.") and tabs(page) == {"GIVE": "Don't wait"}
    assert not page.hurried and press(page, "GIVE").hurried
    page.closed = True
    assert (words(page), tabs(page)) == ("ALL SAVED\nCount to ten, then unplug.", {})
    page.slips_left = True
    assert words(page).endswith("The rest prints next time.")


def conflict(*values):
    return file_questions.ConflictPage(Conflict("Kitt", "Tough", *values), "1 of 2", ignore, ignore, None)


@pytest.mark.parametrize(
    ("box", "labels"), [("12", ("Keep 12", "Take 345")), ("120", ("Keep box's", "Take file's"))]
)
def test_a_conflicts_values_are_on_its_tabs_if_they_are_short(box, labels):
    hints = tabs(conflict("1", box, "345"))
    assert (hints["GIVE"], hints["PUSH"]) == labels and "0" not in hints


def test_a_secret_conflict_hides_even_its_name_and_tabs_until_0():
    page = conflict(None, "3", "4", True)
    assert title(page) == "Kitt's secret? 1 of 2"
    assert tabs(page) == {"0": "shows it", "ROLL": "All", "GIVE": "Keep box's", "PUSH": "Take file's"}
    assert words(press(page, "0")) == "Kitt's Tough? 1 of 2\nThe box 3\nThe file 4"


@pytest.mark.parametrize(("left", "top"), [(1, "The last one"), (2, "All 2 that are left")])
def test_the_question_about_the_rest_counts_them(left, top):
    page = file_questions.about_the_rest(left, None, None)
    assert (title(page), tabs(page)) == (top, {"GIVE": "Keep all", "PUSH": "Take all"})
