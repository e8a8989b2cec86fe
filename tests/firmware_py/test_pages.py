"""Forms, lists and bids, as the fingers and eyes of a player meet them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_py.forms.state import FormState
from firmware_py.pages.bids import BidPage
from firmware_py.pages.form import FormPage
from firmware_py.pages.listing import ListPage
from firmware_py.pages.page import Item
from firmware_py.roster.roster import joining
from firmware_py.runner.replay import form_of
from firmware_py.sim.script import parse_keys
from rules.seating import seat_field
from rules.steps import Bids, Button, Digit, Listed, Number, Ready, Toggle
from rules.table import Table
from rules.words import Text
from tests.gallery import EXAMPLE_TABLE
from tests.seat import tabs, words

TABLE = Table({}).after(joining(Table({}), "Kitt", 1, "seat 1") + joining(Table({}), "Zoë", 2, "seat 2"))


def press(page, script):
    for key in parse_keys(script):
        page.press(key)
    return page


def form(*steps, values=None, table=None):
    """A page for these steps, and the list that gets what it submits."""

    def procedure():
        for step in steps:  # noqa: UP028 - A tuple's iterator cannot be sent an answer.
            yield step

    taken = []
    state = FormState(lambda draft: form_of(procedure(), draft), values or {}, correcting=bool(values))
    return FormPage(state, taken.append, lambda: None, table), taken


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("rustbelt", "1 1 0 0 1 5"),  # 10 against 15 is typed with a 1 too many.
        ("rustbelt", "# 1 1 1 0 0 2 5 0"),  # The last digit names a seat that is taken.
        ("rustbelt", "# 1 1 7 2 2 1 0 0"),  # It opens a third side.
        ("storypath", "1 1 0 0 3"),  # A 0 is refused as the Difficulty, and then the 3 fits.
        ("vampire", "1 1 7 2 3"),
        ("astro inferno", "1 1 2 0 5"),
        ("infowar", "1 1 0 1 2"),
    ],
)
def test_after_a_digit_too_many_the_box_asks_before_it_rolls(sit, game, keys):
    box = sit(table=f'game = "{game}"').press(keys)
    assert box.hints["ROLL"] == "Check"
    assert "Is this what you meant?" in box.press("ROLL ROLL ROLL", sure=False).screen
    assert not box.facts("throw")
    assert box.press("PUSH").facts("throw")


def test_the_box_shows_what_it_understood_and_takes_it_again(sit):
    box = sit(9).press("1 1 0 0 1 5 ROLL", sure=False)
    assert "Seat 1,  Attribute 1,  Advantage 0,  Challenge 1" in box.screen
    assert box.press("GIVE 1 0 0 1 5 ROLL").facts("check") == [
        {"seat": 1, "performance": 19, "challenge": 15}
    ]


def test_a_digit_too_many_in_a_correction_is_asked_about_too():
    page, taken = form(Number("n", "Challenge", 5, range(100)), Ready("Check"), values={"n": 5})
    assert "Challenge 5" in words(press(page, "1 5 5 ROLL")) and not taken


def test_a_refused_number_that_is_then_typed_properly_costs_no_further_press():
    page, taken = form(Number("n", "Hunger", 0, range(6)), Ready("Test"))
    assert words(press(page, "7")).startswith("Type 0 to 5")
    press(page, "2 ROLL")
    assert taken == [{"n": 2}]


def test_the_home_screen_lists_who_sits_where(sit):
    assert "1 Kitt\n2 Zoë\n0 GM\n" in sit(table=EXAMPLE_TABLE).screen


def test_a_second_seat_is_asked_for_with_the_first_in_view():
    page, _ = form(seat_field(), seat_field("ally", taken=[1]), Ready("Check"), table=TABLE)
    assert "So far: Kitt\n2 Zoë\n0 GM\nEmpty seats: 3-9" in words(press(page, "1"))


def test_an_option_is_listed_by_its_own_number_and_then_joins_the_heading():
    attribute = Listed("a", "Attribute", 2, {2: ("Savvy", "7"), 8: ("Uncanny", "5")}, ask="Which?")
    page, _ = form(seat_field(), attribute, Number("n", "Advantage", 0), Ready("Check"), table=TABLE)
    assert words(press(page, "1")) == "Kitt: Which?\n2 Savvy 7\n8 Uncanny 5"
    assert "Kitt, Uncanny 5\nAdvantage 0" in words(press(page, "8"))


def test_a_field_of_one_digit_says_that_0_is_10():
    page, _ = form(Digit("n", "Pool", 5), Ready("Test"))
    assert "0 = 10" in words(page)


def test_what_a_field_shows_stays_in_view_to_the_end_of_its_row():
    steps = (
        Number("a", "A", 0, shows=(Text("With Kitt"),)),
        Number("b", "B", 0),
        Number("c", "C", 0, new_row=True),
    )
    page, _ = form(*steps, Ready("Test"))
    assert "With Kitt" in words(press(page, "1")) and "With Kitt" not in words(press(page, "1"))


def test_rolls_tab_says_what_it_will_do():
    page, taken = form(
        Number("a", "A", None),
        Number("b", "B", 0),
        Number("c", "C", 0, new_row=True),
        Ready("T", confirm="Book it"),
    )
    assert "ROLL" not in tabs(page)
    assert tabs(press(page, "1"))["ROLL"] == "Next"
    assert tabs(press(page, "ROLL"))["ROLL"] == "Next"
    assert tabs(press(page, "ROLL"))["ROLL"] == "Book it" and not taken
    assert words(page) == "T\nA 1,  B 0\nC 0"


def test_a_toggle_keeps_a_half_typed_number():
    toggle = Toggle("kind", Button.PUSH, ("Damage", "Price"))
    page, taken = form(Number("n", "Amount", None, range(1000)), toggle, Ready("Book"))
    press(page, "1 0 PUSH ROLL")
    assert taken == [{"n": 10, "kind": 1}]


@pytest.mark.parametrize(
    ("keys", "picked"), [("3", [3]), ("1 2", [12]), ("1", []), ("1 ROLL", [1]), ("1 * 3", [3])]
)
def test_a_list_takes_each_things_own_number(keys, picked):
    taken = []
    items = {str(n): Item(f"Effect {n} of Kitt", lambda n=n: taken.append(n)) for n in (1, 3, 4, 5, 6, 7, 12)}
    press(ListPage("Effects", items, None), keys)
    assert taken == picked


def test_a_list_that_takes_two_screens_keeps_its_digits():
    taken = []
    page = ListPage(
        "Which?", [Item(f"A rather long label {n}", lambda n=n: taken.append(n)) for n in range(1, 8)], None
    )
    assert "label 7" not in words(page) and "7 A rather long label 7" in words(press(page, "PUSH"))
    press(page, "2")
    assert taken == [2]


def bid_frames(digits):
    """What the screen shows from a bid's first digit until the next bidder is up."""
    shown = []
    page = BidPage(Bids("bids", ((1, "Kitt"), (2, "Zoë")), "Deadlock"), None, shown.append)
    typing = {press(page, digit).frame("") for digit in digits}
    press(page, "ROLL")
    return typing, shown[0].frame("")


BIDS = st.text("0123456789", min_size=1, max_size=8)


@given(BIDS, BIDS)
def test_two_bids_give_the_same_frames_from_their_first_digit_on(one, other):
    assert bid_frames(one) == bid_frames(other)
    assert len(bid_frames(one)[0]) == 1


def test_a_stray_digit_after_a_seal_shows_and_can_be_cleared(sit):
    box = sit(7, 7).press("# 1 1 5 0 2 5 0 ROLL PUSH 7 ROLL")
    fresh = box.frame
    assert "Type your bid" in box.screen and "ROLL" not in box.hints
    assert "A bid is typed" in box.press("9").screen and box.hints["*"] == "start again"
    assert box.press("*").frame == fresh
    assert [bid["bid"] for bid in box.press("4 ROLL").facts("reveal")[0]["bids"]] == [7, 4]


def test_a_form_goes_on_at_the_same_seat_when_a_newcomer_changes_its_fields():
    who = seat_field("second")
    before = press(form(Number("a", "A", 0), who, Ready("T"))[0], "3").state
    fresh = form(Number("new", "New", 0), Number("a", "A", 0), who, Ready("T"))[0].state
    assert before.carried_over(fresh, 9).form.values == {"new": 0, "a": 3, "second": 9}
    without = form(Number("a", "A", 0), Ready("T"))[0].state
    assert before.carried_over(without, 9) is without


def test_a_result_says_where_repairs_are(sit):
    assert sit(9, 9, 9).press("1 7 2 1 0 ROLL").hints["#"] == "menu, fix"


def test_any_rule_card_prints_at_its_digit(sit):
    cards = sit().campaign.game.cards
    for keys, card in (("1", cards[0]), ("0 1", cards[9])):
        assert card.title.upper() in sit().press(f"# 0 4 {keys}").slip.upper()
