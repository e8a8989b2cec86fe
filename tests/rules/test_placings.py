"""How a party is picked, and how its rolls or bids are ranked."""

import pytest

from tests.rules.test_everyone import party


def rolls(*each):
    return party("dice", len(each), lambda seat: f"rolls = {{ go = {each[seat - 1]} }}")


@pytest.mark.parametrize(
    ("faces", "places"),
    [
        ((9, 9, 4, 2), ["1. Player 1 9", "1. Player 2 9", "3. Player 3 4", "4. Player 4 2"]),
        ((4, 9, 2, 4), ["1. Player 2 9", "2. Player 1 4", "2. Player 4 4", "4. Player 3 2"]),
    ],
)
def test_tied_rolls_share_a_place_and_the_next_place_is_skipped(sit, faces, places):
    box = sit(*faces, table=party("dice", 4)).press("PUSH ROLL 1 2 0 ROLL")
    assert box.screen.splitlines()[:4] == places == box.slip.splitlines()[-4:]


def test_a_shared_target_is_given_once_and_the_dice_follow_the_order(sit):
    box = sit(7, 20, table=rolls('"d20"', '"d20"')).press("PUSH ROLL 1 8 ROLL")
    order = "1. Player 2 20, SUCCESS\n2. Player 1 7, FAILURE\nNeeded 8 or more"
    assert box.screen == f"{order}\nPlayer 2 [20]\nPlayer 1 [7]"


def test_unlike_targets_are_each_beside_their_total_and_the_best_margin_is_first(sit):
    box = sit(12, 9, table=rolls('{ dice = "d20", over = 15 }', '{ dice = "d20", over = 5 }'))
    box.press("PUSH ROLL 1 ROLL")
    assert box.screen.startswith("1. Player 2 9 for 5, SUCCESS\n2. Player 1 12 for 15, FAILURE\nPlayer 2")


def test_with_no_target_a_natural_is_called_out_and_only_several_terms_are_spelt_again(sit):
    box = sit(20, 3, 2, table=rolls('"d20"', '"d20+d4"')).press("PUSH ROLL 1 ROLL")
    assert box.screen.startswith("1. Player 1 20, Natural 20!\n2. Player 2 5\n")
    assert len(box.facts("roll")) == 1 and "Player 2 1d20+1d4" in box.slip


@pytest.mark.parametrize(
    ("each", "note"),
    [(('"d6"', '"d6"', '"d6"'), "1d6"), (('"d6"', '"d8"', '"d6"'), "Seats 1 3: 1d6;  Player 2: 1d8")],
)
def test_the_form_says_who_has_which_dice_only_where_they_differ(sit, each, note):
    assert sit(table=rolls(*each)).press("PUSH ROLL 1").screen.splitlines()[-1] == note


@pytest.mark.parametrize(
    ("second", "listed"),
    [
        ('"d4+d6+d8+d10+d12"', True),
        ('"d4+d6+d8+d10+d12+d20"', False),
        ('{ dice = "d6", results = { "1+" = "Rain" } }', False),
    ],
)
def test_a_partys_roll_has_up_to_five_terms_and_no_results(sit, second, listed):
    box = sit(table=rolls('"d6"', second))
    assert ("1 go" in box.press("PUSH ROLL").screen) == listed
    assert "1 go" in box.press("* * * 2").screen


def test_each_ones_own_roll_wins_over_the_tables_of_that_name(sit):
    table = rolls('"d6+1"', '"d6+2"').replace('"dice"', '"dice"\nrolls = { go = "d6+50" }')
    box = sit(1, 1, table=table).press("PUSH ROLL 1 ROLL")
    assert box.facts("placings") == [{"seats": [2, 1], "scores": [3, 2]}]


@pytest.mark.parametrize(("size", "usual"), [(3, "Player 1, Player 2, Player 3"), (4, "seats 1 2 3 4")])
def test_the_usual_party_is_named_only_if_it_is_three_or_fewer(sit, size, usual):
    assert sit(table=party("dice", size)).press("PUSH").screen.endswith(f"The usual: {usual}")


def test_pools_are_asked_for_three_to_a_row(sit):
    box = sit(table=party("vampire", 4)).press("PUSH ROLL")
    assert box.screen.splitlines()[1] == "Player 1 5, Player 2 5, Player 3 5"
    assert box.press("1 2 3").screen.splitlines()[1:] == ["Player 4 5", "Pool for Player 4?  (0 = 10)"]


@pytest.mark.parametrize(
    ("bids", "headline"),
    [("4 7 7", "A tie for highest"), ("4 7 4", "Player 2 is highest"), ("1 2 3", "Player 3 is highest")],
)
def test_bids_are_a_tie_only_if_the_highest_is_shared(sit, bids, headline):
    box = sit(table=party("dice")).press("# 1 ROLL " + "".join(f"{bid} ROLL " for bid in bids.split()))
    assert box.screen.splitlines()[0] == headline
