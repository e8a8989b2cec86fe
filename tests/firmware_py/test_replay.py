"""Running a play again: the answers that still fit, the dice that it is dealt, and what it comes to."""

import pytest

from firmware_py.roster.roster import joining
from firmware_py.runner.consequences import Refused, _check_characters, _notes_on_stranded
from firmware_py.runner.piles import Mismatch, OtherDice, Pile, Shape
from firmware_py.runner.play import Play
from firmware_py.runner.repairs import answers_to_take_back, bids_to_repeat, correctables
from firmware_py.runner.replay import Serials
from rules.game import Action
from rules.steps import (
    Bids,
    Button,
    Choice,
    Fact,
    Fix,
    FollowUp,
    Gist,
    Hand,
    Heading,
    Number,
    Offer,
    Pick,
    Ready,
    Tally,
    Throw,
    Toggle,
    Who,
)
from rules.table import Table
from tests.firmware_py.test_pages import TABLE

PICK = Pick("pick", "Which?", ("a", "b"))
BIDS = Bids("bids", ((1, "Kitt"), (2, "Zoë")), "Deadlock")
OFFER = Offer((FollowUp("a", Button.PUSH, "A"), FollowUp("b", Button.GIVE, "B")))
FORM = (Number("n", "N", None), Number("new", "New", 3), Ready("T"))


def action(*steps):
    def run(table):
        for step in steps:  # noqa: UP028 - A tuple's iterator cannot be sent an answer.
            yield step

    return Action(id="try", title="Try", run=run)


def play(*steps, answers=()):
    return Play.begin(action(*steps), TABLE, Serials({}, {}), answers)


def d6(*seats):
    return Throw(6, tuple(Hand(seat, 1, "") for seat in seats))


@pytest.mark.parametrize(
    ("steps", "fits", "misfit"),
    [
        ((PICK,), ["pick", 1], ["pick", 2]),
        ((PICK,), ["pick", 0], ["other", 0]),
        ((BIDS,), ["bids", [1, 2]], ["bids", [1]]),
        ((BIDS,), ["bids", [1, 2]], ["bids", [1, 2, 3]]),
        ((OFFER,), ["offer", "b"], ["offer", "c"]),
        (FORM, ["form", {"n": 9}], ["form", {"n": 9, "new": 10}]),
        (FORM, ["form", {"n": 0}], ["form", {"new": 3}]),
    ],
)
def test_a_stored_answer_must_still_fit_its_question(steps, fits, misfit):
    assert play(*steps, answers=[fits]).run.waiting is None
    for answers in ([misfit], [fits, fits]):
        with pytest.raises(Mismatch):
            play(*steps, answers=answers)


def test_a_tab_that_has_lost_its_setting_takes_its_last():
    assert play(Toggle("t", Button.PUSH, ("a", "b")), Ready("T")).form({"t": 2}).values == {"t": 1}


def test_a_play_keeps_its_serial_numbers_and_takes_new_ones_after_the_last():
    serials = Serials({"effect": [3]}, {"effect": 7})
    assert [serials.number("effect", index) for index in range(3)] == [3, 8, 9]
    assert serials.number("injury", 0) == 1


@pytest.mark.parametrize(
    ("count", "apart", "dealt"),
    [
        (4, 2, ((1, 2, 3, 4), 0)),
        (2, 1, ((1, 3), 0)),
        (4, 1, ((1, 2, 4, 3), 0)),
        (4, 3, ((1, 2, 3, 4), 0)),
        (5, 2, ((1, 2, 5, 3, 4), 0)),
        (7, 2, ((1, 2, 5, 3, 4), 2)),
    ],
)
def test_a_corrected_hand_keeps_plain_and_special_dice_apart_as_far_as_it_can(count, apart, dealt):
    assert Pile(6, (1, 2, 3, 4), Shape(0, 4, 2), (5,)).deal(Hand(1, count, "", apart=apart)) == dealt


def with_dice(dice, *steps):
    return Play(action(*steps), TABLE, Serials({}, {}), None, dice=dice).rerun(())


def test_dice_never_serve_for_another_die_or_another_throw():
    dice = play(d6(1, 2)).thrown({0: (3,), 1: (4,)}).dice
    assert with_dice(dice, d6(1), d6(2)).run.waiting == d6(2)
    with pytest.raises(OtherDice):
        with_dice(dice, Throw(8, d6(1, 2).hands))


def test_only_answers_since_the_last_reveal_can_be_taken_back():
    answers = [["pick", 0], ["bids", [1, 2]], ["form", {"n": 1}], ["choice", [True, None]], ["pick", 0]]
    made = play(PICK, BIDS, *FORM, Choice("choice", 1, ()), PICK, answers=answers)
    assert (answers_to_take_back(made, 5), answers_to_take_back(made, 4)) == ([3, 4], [3])
    assert bids_to_repeat(made) == 1
    assert bids_to_repeat(play(BIDS, answers=answers[1:2])) == 0


def test_corrections_list_numbers_then_dice_then_seats_then_the_follow_ups():
    roll = (
        Who("seat", "Seat", 1, range(10)),
        Number("dice", "D", 0, fix=Fix.DICE),
        Number("number", "N", 0, fix=Fix.NUMBER),
        Number("fixed", "F", 0),
        Number("empty", "E", None, optional=True, fix=Fix.NUMBER),
        Ready("T"),
    )
    made = play(*roll, d6(1), Number("later", "L", 0, fix=Fix.NUMBER), Ready("T"), answers=[["form", {}]])
    made = made.thrown({0: (3,)}).rerun([["form", {}]] * 2)
    assert [each.slot.field.name for each in correctables(made)] == ["number", "dice", "seat", "later"]


def test_a_plays_gist_names_its_first_roller_and_that_rollers_verdict():
    tallies = (Tally("Won", "Zoë", 1), Tally("Price", "Kitt", 0), Tally("Lost", "Kitt", 1))
    steps = (Heading("First"), d6(1, 2), Heading("Second"), Fact("outcome", (), tallies=tallies))
    faces = {0: (3,), 1: (4,)}
    made = play(*steps).thrown(faces)
    assert made.gist == ("Kitt +1, First", "lost") and len(made.tallies) == 2
    assert play(*steps, Gist("Both", "tied"), Gist("All")).thrown(faces).gist == ("All", "tied")


def test_the_gm_is_no_roller_beside_a_seat_that_was_typed():
    made = play(Who("seat", "Seat", 2, range(10)), Ready("T"), d6(0, 2), answers=[["form", {}]])
    assert made.thrown({0: (3,), 1: (4,)}).gist == ("Zoë, Try", "")


def test_each_secret_that_a_play_has_shown_is_named_once():
    assert play(*(Fact("f", (), secret=each) for each in ("a", "", "b", "a"))).secret == "a and b"


@pytest.mark.parametrize(("names", "more"), [("ABC", []), ("ABCD", ["The same goes for 1 more."])])
def test_a_repair_names_three_stranded_plays_and_counts_the_rest(names, more):
    notes = list(_notes_on_stranded(names))
    assert [note[0] for note in notes[:3]] == ["A", "B", "C"] and notes[3:] == more


def test_a_repair_may_fill_the_table_but_not_overfill_it(monkeypatch):
    monkeypatch.setattr("firmware_py.runner.consequences.MAX_CHARACTERS", 2)
    crowded = TABLE.after(joining(TABLE, "Al", 3, "seat 3"))
    _check_characters(Table({}), crowded.after(crowded.sheet(3).leave()))
    with pytest.raises(Refused, match="more than 2 characters"):
        _check_characters(TABLE, crowded)
