"""A character's values stay theirs through seatings, edits and repairs, and nothing moves unannounced."""

from pathlib import Path

import pytest

from firmware_py.record.reader import CardFault, Reader
from firmware_py.runner.piles import Pile, Shape
from rules.steps import Hand
from tests.sheets import group_of, set_by_hand

TABLE = (Path(__file__).parents[2] / "docs/examples/table.toml").read_text(encoding="utf-8")
GUARD = '\n[[npc]]\nname = "Guard"\n'
SHORT_BY_6 = "1 1 0 1 5 ROLL"  # Kitt's Tough is 4, and the die shows 5.


def values(box, name, group):
    return group_of(
        next(each for each in box.campaign.table.characters() if each.with_secrets.name == name), group
    )


def test_a_named_npc_keeps_his_sheet_when_his_seat_is_cleared(sit):
    box = sit(table=TABLE).press("# 8 5 1 3 ROLL # 8 1 3 4 2 0 ROLL # 8 4 3 ROLL")
    assert box.campaign.table.name(3) == "Seat 3"
    assert box.press("# 8 5 1 4 ROLL").screen.startswith("Foreman left hurt")
    assert group_of(box.press("GIVE").campaign.table.sheet(4), "injuries") == {"Injury": 20}


def test_harm_does_not_move_to_whoever_has_the_seat_after_a_void(sit):
    box = sit(table=TABLE + GUARD).press("# 8 5 1 3 ROLL # 8 5 2 3 ROLL # 8 1 3 1 7 ROLL")
    assert values(box, "Guard", "harm") == {"Blood": 7}
    box.press("# 9 7 2 3 PUSH")
    assert box.campaign.table.name(3) == "Foreman"
    assert (values(box, "Foreman", "harm"), values(box, "Guard", "harm")) == ({}, {"Blood": 7})
    assert len(box.facts("void")) == 1


@pytest.mark.parametrize("restart", [False, True])
def test_a_recovery_stands_once_a_corrected_price_is_taken_again(sit, restart):
    box = sit(5, table=TABLE).press(f"{SHORT_BY_6} PUSH GIVE 1 ROLL # 8 2 1 1 4 ROLL")
    assert values(box, "Kitt", "harm") == {"Blood": 2}
    box.press("# 9 1 2 1 7 ROLL PUSH")
    assert values(box, "Kitt", "harm") == {"Owed": 8}
    (box.restart().press("# 9 4") if restart else box).press("GIVE 1 ROLL")
    assert values(box, "Kitt", "harm") == {"Blood": 4}
    assert not box.facts("void")


@pytest.mark.parametrize("repair", ["# 9 1 2 1 7 ROLL", "# 9 3 PUSH"])
def test_a_repair_says_whose_harm_it_removes(sit, repair):
    box = sit(5, table=TABLE).press(f"{SHORT_BY_6} PUSH GIVE 1 ROLL {repair}")
    words = " ".join(box.paper.split())
    assert "Kitt: " in words and "Blood 6 -> 0" in words


def test_an_edit_between_plays_outlives_a_repair_of_the_first(sit):
    box = sit(5, table=TABLE).press(f"{SHORT_BY_6} PUSH")
    set_by_hand(box, 1, "harm", "Sweat", 9)
    set_by_hand(box, 1, "attributes", "Tough", 1)
    box.press("# 9 1 2 1 7 ROLL PUSH")
    assert values(box, "Kitt", "harm") == {"Sweat": 9, "Owed": 8}, "the roll keeps the Tough that it had"
    box.restart().press("# 9 3 PUSH")
    assert values(box, "Kitt", "harm") == {"Sweat": 9} and values(box, "Kitt", "attributes")["Tough"] == 1


def test_a_card_that_cannot_be_read_voids_nothing_more(sit, monkeypatch):
    def fail(*arguments):
        raise CardFault("The card is full or failing")

    box = sit(5, table=TABLE).press(f"{SHORT_BY_6} GIVE # 8 1 2 1 9 ROLL # 9 6")
    with monkeypatch.context() as patch:
        patch.setattr(Reader, "_ask", fail)
        box.press("PUSH")
    assert len(box.restart().facts("void")) <= 1
    assert values(box, "Zoë", "harm") == {"Blood": 9}


def test_a_die_that_was_set_aside_comes_back_before_one_that_was_thrown_later():
    pile = Pile(10, (1, 2, 3), Shape(first=0, asked=3, apart=2), extra=(9,))
    assert pile.deal(Hand(1, 2, "")) == ((1, 2), 0)
