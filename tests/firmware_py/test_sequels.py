"""A result that leads on to a new play."""

from dataclasses import replace

import pytest

from rules.game import Action
from rules.rustbelt import game
from rules.steps import Button, Given, Hand, Number, Ready, Sequel, Throw, announce
from rules.words import Text


def strike(table):
    given = yield Given()
    dice = yield Number("dice", "Dice", 1)
    bonus = yield Number("bonus", "Bonus", 0)
    yield Ready("Strike")
    [faces] = yield Throw(6, (Hand(1, dice, "Strike"),))
    yield Sequel(Button.PUSH, "Again", "strike", {"dice": dice}, {"before": sum(faces)})
    yield from announce("struck", (Text("Struck"),), total=sum(faces) + bonus, given=given)


@pytest.fixture
def box(sit, monkeypatch):
    monkeypatch.setattr(game, "GAME", replace(game.GAME, home=Action("strike", "Strike", strike)))
    return sit(1, 2, 3, 4).press("2 0 ROLL")


def test_it_is_a_play_of_its_own_with_what_was_typed_and_given(box):
    box.press("PUSH 5 ROLL")
    assert box.facts("struck") == [{"total": 3, "given": None}, {"total": 12, "given": {"before": 3}}]
    assert len({entry["play"] for entry in box.entries if entry["kind"] == "throw"}) == 2


def test_star_goes_back_to_the_result_and_records_nothing(box):
    entries = box.entries
    assert box.press("PUSH * *").hints["PUSH"] == "Again" and box.entries == entries


def test_a_result_that_was_left_can_still_lead_on_after_a_restart(box):
    box.press("PUSH ROLL").restart([5, 5]).press("# 9 4 PUSH ROLL")
    assert box.facts("struck")[-1] == {"total": 10, "given": {"before": 7}}
