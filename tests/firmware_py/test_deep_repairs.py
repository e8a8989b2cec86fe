"""Repairs that change the dice, the seat or a bid, and those that reach past later plays."""

import random
import re
from collections import Counter

import pytest

from firmware_py.runner.piles import Pile, Shape
from firmware_py.runner.play import Play
from firmware_py.verify import verify_file
from rules.steps import Hand
from tests.campaign.table import book, goals, latest, price, sheet, table
from tests.sheets import group_of, set_by_hand

CHECK = "1 7 2 1 5 ROLL"
TIE = "# 1 1 5 0 2 5 0 ROLL PUSH"


def fix(box, label, value):
    """Correct the last line of the list that has these words."""
    lines = box.press("# 9 1").screen.splitlines()[1:]
    return box.press(f"{[line for line in lines if label in line][-1][0]} {value} ROLL")


def thrown(box):
    return [entry["faces"] for entry in box.entries if entry["kind"] == "throw"]


def performance(box):
    return box.facts("check")[-1]["performance"]


def test_a_forgotten_die_is_added_and_an_extra_one_set_aside_and_neither_is_thrown_twice(sit):
    box = fix(sit(3, 6, 2, 9).press(CHECK), "Advantage", 3)
    assert "3 6 2 [9]" in box.slip and (performance(box), goals(box)) == (9 + 7, [(True, 0)])
    assert "Set aside: 6 2 9" in fix(box.restart([]), "Advantage", 0).slip and performance(box) == 3 + 7
    assert "3 6 2 [9]" in fix(box, "Advantage", 3).slip
    assert thrown(box) == [[3, 6, 2], [9]]
    assert verify_file(box.data).sound


def test_a_forgotten_real_die_is_typed_in_even_after_a_restart(sit):
    box = fix(sit().press(f"# 0 3 1 ROLL {CHECK} 3 6 2 ROLL"), "Advantage", 3)
    assert goals(box.restart().press("* 9 ROLL")) == [(True, 0)] and performance(box) == 9 + 7
    assert thrown(box) == [[3, 6, 2], [9]]


def test_no_die_is_added_once_bids_are_revealed(sit):
    box = fix(sit(7, 7).press(f"{TIE} 3 ROLL 4 ROLL"), "Advantage", 1)
    assert box.screen.startswith("NOT CORRECTED") and len(thrown(box)) == 1 and not box.facts("correction")


@pytest.mark.parametrize("seed", range(20))
def test_a_pile_gives_each_die_once_and_takes_a_new_one_only_when_it_has_none_left(seed):
    chance, fresh = random.Random(seed), iter(range(100, 999))
    pile = Pile(10, (1, 2, 3, 4, 5), Shape(0, 5, chance.randint(0, 5)))
    for _ in range(20):
        size = chance.randint(1, 9)
        hand = Hand(1, size, "", apart=chance.randint(0, size))
        lacking = pile.deal(hand)[1]
        assert lacking == max(0, size - len(pile.faces) - len(pile.extra))
        pile = pile._replace(extra=(*pile.extra, *(next(fresh) for _ in range(lacking))))
        faces, lacking = pile.deal(hand)
        assert (len(set(faces)), lacking) == (size, 0)


def test_the_die_that_a_ten_added_goes_with_that_ten():
    pile = Pile(10, (4, 5, 10, 8), Shape(0, 3, 0))
    assert pile.deal(Hand(1, 2, "", again=10)) == ((4, 5), 0)
    assert pile._replace(extra=(10,)).deal(Hand(1, 4, "", again=10)) == ((4, 5, 10, 10, 8), 1)


def test_a_wrong_seat_moves_the_price(sit):
    box = fix(sit(3, 6, 2).press(f"{CHECK} PUSH"), "Seat 1", 4).press("PUSH")
    assert (price(box, 1), price(box, 4), len(thrown(box))) == (0, 2, 1)


@pytest.mark.parametrize("typed", ["9 4 ROLL", "9 4 ROLL 3 ROLL"])
def test_a_mistyped_bid_is_bid_again_if_all_agree(sit, typed):
    box = sit(7, 7).press(f"{TIE} {typed} # 9 5 GIVE")
    assert not box.facts("void bids")
    assert len(box.press("5 PUSH").facts("void bids")) == 1 and "BIDS VOID" in box.slip
    box.press("4 ROLL 6 ROLL")
    assert (price(box, 1), price(box, 2), len(thrown(box))) == (0, 5, 1)


@pytest.mark.parametrize(
    "between", ["# 8 1 2 1 9 ROLL", "# 8 3 1 ROLL", "# 8 5 1 3 ROLL", "# 0 0 1 2 2 ROLL"]
)
def test_a_booking_a_sheet_or_a_seating_does_not_lock_the_roll(sit, between):
    box = sit(3, 6, 2, table=table("Guard")).press(f"{CHECK} PUSH {between}")
    after = sheet(box, 2), sheet(box, 3)
    box.press("# 9 1 2 1 9 ROLL").restart().press("PUSH")
    assert (price(box, 1), sheet(box, 2), sheet(box, 3)) == (6, *after)


def test_voiding_the_roll_keeps_what_was_booked_after_it_and_each_can_be_voided_in_turn(sit):
    box = book(book(sit(3, 6, 2).press(f"{CHECK} PUSH"), 2, 9), 2, 4).press("# 9 6 PUSH")
    assert (price(box, 1), sheet(box.restart(), 2)) == (0, ("Seat 2", 13))
    assert sheet(box.press("# 8 3 2 ROLL # 9 3 PUSH"), 2) == ("Seat 2", 9)
    assert sheet(box.press("# 9 3 PUSH"), 2) == ("Seat 2", 0)
    assert "no roll to put right" in box.press("# 9").screen


def test_an_edit_of_what_a_voided_roll_made_does_nothing_and_the_slip_says_so(sit):
    box = sit(9).press("# 6 5 1 2 0 ROLL # 6 1 1 7 0 5 ROLL # 6 4 2 # 9 6 PUSH")
    assert "Discard an Effect #0006: what it changed is gone" in box.slip.replace("\n", " ")
    assert [each["seats"] for each in box.facts("void")] == [[1]]
    assert "Effect 1 20" in box.press("# 8 3 1 ROLL").slip


@pytest.mark.parametrize("later", ["a booking", "an edit"])
def test_a_repair_gives_the_sheet_as_it_really_was_and_will_be(sit, later):
    box = sit(3, 6, 2).press(f"{CHECK} PUSH GIVE 1 ROLL")
    if later == "a booking":
        book(box, 1, 5)
    else:
        set_by_hand(box, 1, "harm", "Blood", 7)
    box.press("# 9 1 2 1 7 ROLL PUSH")
    [correction] = [entry for entry in box.entries if entry["kind"] == "correction"]
    said = re.findall(r"Blood (\d+) -> (\d+)", " ".join(text for _, text in correction["lines"]))
    assert (sheet(box, 1)[1], said) == ((5, [("7", "5")]) if later == "a booking" else (7, []))


def test_a_correction_gives_the_harm_that_it_removes_before_its_dice_and_no_running_total(sit):
    slip = " ".join(sit(3, 6, 2).press(f"{CHECK} PUSH GIVE 1 ROLL # 9 1 2 1 7 ROLL").slip.split())
    assert slip.index("Blood 2 -> 0") < slip.index("The dice stand") and "Paid" not in slip


def test_voiding_a_roll_that_was_reopened_does_not_tell_a_later_booking_as_new_harm(sit):
    box = book(sit(3, 6, 2).press(f"{CHECK} PUSH"), 2, 9).press("# 9 1 2 1 7 ROLL # 9 3 PUSH")
    assert len(box.facts("void")) == 1 and "Blood" not in box.slip and sheet(box, 2)[1] == 9


def test_an_edit_that_is_made_while_a_form_is_up_outlasts_every_move_of_its_play(sit):
    box = sit(3, 6, 2).press("1 7")
    set_by_hand(box, 2, "harm", "Blood", 7)
    assert (sheet(box.press("2 1 5 ROLL PUSH"), 2)[1], price(box, 1)) == (7, 2)


def test_a_play_starts_from_an_edit_that_was_made_while_its_form_was_up(sit):
    box = sit().press("# 8 1 1 1 3")
    set_by_hand(box, 1, "harm", "Blood", 7)
    assert "Blood 7 -> 10" in box.press("ROLL").screen


@pytest.mark.parametrize("seed", range(8))
def test_whatever_is_repaired_no_die_in_use_was_thrown_twice(sit, seed):
    """The box throws only as many dice as the largest hand that was ever asked for."""
    chance, box = random.Random(seed), sit().press("1 1 2 9 9 ROLL")
    most = 3
    for _ in range(12):
        match chance.randrange(4):
            case 0:
                fix(box, "Advantage", advantage := chance.randint(0, 5))
                most = max(most, advantage + 1)
            case 1:
                box.press("PUSH" if box.campaign.mid_play else "# 9 2")
            case 2 if not box.campaign.mid_play:
                book(box, 2, 1)
            case _:
                box.restart()
    dice = [face for faces in thrown(box) for face in faces]
    assert len(dice) == most and not box.facts("void")
    box.press("PUSH" if box.campaign.mid_play else "")
    history = box.campaign.runner.history
    in_use = Play.load(history, history.plays[0]).run.events[0].faces[0]
    assert Counter(in_use) == Counter(dice[: len(in_use)])
    assert price(box, 1) == 98 - max(in_use)


def cut_is_gone(box):
    return box.frame == box.page.frame("The cut is gone. Cut: # 0 1").bands


def test_the_screen_says_that_a_cut_is_gone_until_the_table_cuts_again(sit):
    box = sit().restart()
    assert not cut_is_gone(box), "there was none to lose"
    assert cut_is_gone(box.press("# 0 1 4 2 ROLL").restart().restart().press("1 1 0 0 1 ROLL"))
    assert not cut_is_gone(box.press("# 0 1 7 ROLL"))
    assert not cut_is_gone(box.press("# 0 6 PUSH").restart()), "a new evening starts afresh"


def test_a_spent_chain_loses_the_cut_too(sit, monkeypatch):
    monkeypatch.setattr("firmware_py.dice.dealer.Dealer.spent", lambda dealer, position: position >= 1)
    assert cut_is_gone(sit().press("# 0 1 4 2 ROLL 1 1 0 0 1 ROLL"))


def test_an_open_play_asks_for_the_cut_before_it_throws_again(sit):
    box = fix(sit().press("# 0 1 4 2 ROLL 1 1 0 9 9 ROLL").restart(), "Advantage", 1)
    assert box.restart().screen.startswith("Cut the dice") and len(thrown(box)) == 1
    box.press("7 ROLL")
    assert [entry["cut"] for entry in box.entries if entry["kind"] == "throw"] == ["42", "7"]


def test_a_forgotten_die_can_be_added_after_a_reroll_which_stands(sit):
    box = sit(2, 3, 4, 7, 9, table='game = "vampire"').press("1 3 1 2 ROLL PUSH 2 ROLL")
    fix(box, "Pool", 4)
    assert thrown(box) == [[2, 3, 4], [7], [9]] and latest(box, "outcome")["result"] == "win"


@pytest.mark.parametrize("back_to_it", ["# 9 4", "# 9 1 2 1 6 ROLL PUSH"])
def test_a_price_that_was_booked_from_the_menu_is_not_offered_again(sit, back_to_it):
    box = sit(3, 6, 2).press(f"{CHECK} PUSH # 8 1 1 1 2 ROLL PUSH {back_to_it}")
    assert "GIVE" not in box.hints
    assert sheet(box.press("GIVE 1"), 1) == ("Seat 1", 2)


def test_damage_booked_meanwhile_leaves_the_price_on_offer(sit):
    box = sit(3, 6, 2).press(f"{CHECK} PUSH # 8 1 1 1 9 ROLL GIVE # 9 4 GIVE 1")
    assert sheet(box, 1) == ("Seat 1", 11) and not group_of(box.campaign.table.sheet(1), "harm").get(
        "Owed", 0
    )


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("rustbelt", "# 1 1 5 0 2 5 0 3 5 0 ROLL # 9 1 7 3 ROLL"),
        ("dice", "# 1 1 3 ROLL 4 ROLL 5 ROLL # 9 1 1 3 ROLL"),
    ],
)
def test_a_seat_cannot_be_corrected_so_that_somebody_drops_out(sit, game, keys):
    box = sit(9, 2, 4, table=f'game = "{game}"').press(keys)
    assert "Seat 3 is already in it" in box.screen and not box.facts("correction")


def test_a_swap_of_seats_prints_both_changes(sit):
    box = sit(9, 2).press("# 1 1 5 0 2 5 0 ROLL # 9 1 5 2 ROLL 1 ROLL")
    assert "It was Seat 2, not Seat 1.\nIt was Seat 1, not Seat 2." in box.slip


def test_a_score_over_ten_goes_with_the_roll_to_a_seat_that_has_no_names(sit):
    kitt = '[[character]]\nname = "Kitt"\nseat = 1\nattributes = { tough = 7 }'
    box = fix(sit(3, table=kitt).press("1 GIVE GIVE 1 2 0 1 5 ROLL"), "Kitt", 2)
    assert box.facts("check")[-1] == {"seat": 2, "performance": 3 + 12, "challenge": 15}
    assert goals(box) == [(True, 0)]


def test_dice_that_a_correction_no_longer_needs_are_set_aside_and_return_as_they_fell(sit):
    box = sit(6, 5, 2, table='game = "dice"\nrolls = { a = "2d6+d4", b = "2d6" }')
    assert (
        "Set aside: 2" in box.press("1 1 ROLL # 9 1 1 2 ROLL").slip and latest(box, "outcome")["total"] == 11
    )
    assert latest(box.restart([]).press("# 9 1 1 1 ROLL"), "outcome")["total"] == 13
    assert thrown(box) == [[6, 5], [2]]


def test_correcting_again_while_a_forgotten_die_is_awaited_keeps_the_bids(sit):
    box = sit().press("# 0 3 1 2 ROLL # 1 1 5 0 2 5 0 ROLL 0 ROLL 0 ROLL PUSH 3 ROLL 4 ROLL")
    box.press("# 9 1 3 1 ROLL PUSH # 9 1 3 0 ROLL PUSH")
    assert not box.campaign.mid_play and price(box, 2) == 4


def test_correcting_again_while_a_forgotten_die_is_awaited_keeps_the_reroll(sit):
    box = sit(table='game = "vampire"').press("# 0 3 1 ROLL 1 3 1 2 ROLL 2 3 4 ROLL PUSH 2 ROLL 7 ROLL")
    fix(fix(box, "Pool", 9), "Pool", 4).press("8 ROLL")
    assert thrown(box) == [[2, 3, 4], [7], [8]] and latest(box, "outcome")["result"] == "win"


def test_a_void_of_a_revealed_hint_says_so_first(sit):
    box = sit(5, table='game = "astro-inferno"\ntroubles = ["The roof falls"]')
    box.press("# 2 1 ROLL 2 1 ROLL 1 1 0 ROLL # 3 3 # 9 3")
    assert "has shown the words of hinted trouble 1" in box.screen and not box.facts("void")
    assert "It had shown the words" in box.press("PUSH").slip.replace("\n", " ")


@pytest.mark.parametrize(("typed", "hunger"), [("", 5), ("2", 3)])
def test_a_wrong_seat_does_not_hand_its_hunger_to_the_right_one(sit, typed, hunger):
    box = sit(9, 2, table='game = "vampire"').press(f"# 4 2 4 ROLL # 4 1 {typed} ROLL")
    assert latest(fix(box, "Who rolls", 2), "outcome")["hunger"] == hunger
    assert group_of(box.campaign.table.sheet(2), "marks").get("Hunger", 0) == hunger


def test_the_seat_that_is_typed_into_a_correction_is_shown(sit):
    assert "seat 4" in sit(3, 6, 2).press(f"{CHECK} # 9 1 4 4").screen
