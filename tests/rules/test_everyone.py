"""One roll for the whole party, in each game that is not the Rustbelt."""

import pytest

from firmware_py.sim.script import parse_keys
from tests.rules.test_dice_game import correct, sound
from tests.sheets import group_of


def party(game, size=3, each=lambda seat: ""):
    people = (
        f'[[character]]\nname = "Player {seat}"\nseat = {seat}\n{each(seat)}' for seat in range(1, size + 1)
    )
    return "\n".join([f'game = "{game}"', *people])


def order(box):
    return box.facts("placings")[-1]["seats"]


@pytest.mark.parametrize("size", [2, 4, 9])
@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("dice", "PUSH ROLL 1 2 0 ROLL"),
        ("rustbelt", "# ROLL PUSH ROLL 1 2 0 ROLL"),
        ("vampire", "PUSH ROLL {rows} 3 ROLL"),
        ("storypath", "PUSH ROLL {rows} 2 ROLL"),
        ("astro_inferno", "PUSH ROLL {rows} ROLL ROLL"),
        ("astro_inferno", "# 1 PUSH ROLL {rows} ROLL ROLL"),
        ("infowar", "PUSH ROLL 1 1 ROLL"),
    ],
)
def test_it_takes_eight_presses_and_one_throw(sit, game, keys, size):
    """A defense by nine takes one more, since the goals that were not typed are shown before the throw."""
    most = 9 if keys.startswith("# 1") and size == 9 else 8
    keys = keys.format(rows="ROLL " * -(-size // 3))
    box = sit(table=party(game, size, lambda seat: "traits = { Hacking = 1 }")).press(keys, sure=False)
    assert len(list(parse_keys(keys))) <= most
    assert sorted(order(box)) == list(range(1, size + 1))
    assert len(box.facts("throw")) == 1 and sound(box) and not box.box.frame().clipped


def test_each_rolls_their_own_saved_roll_against_their_own_target(sit):
    table = party("dice", each=lambda seat: f'rolls = {{ spot = {{ dice = "d%", under = {seat * 20} }} }}')
    box = sit(30, 30, 30, table=table).press("PUSH ROLL 1 ROLL")
    assert box.facts("placings") == [{"seats": [3, 2, 1], "scores": [30, 10, -10]}]
    assert (box.slip.count("SUCCESS"), box.slip.count("FAILURE")) == (2, 1)


def test_rolls_of_one_name_may_have_different_dice(sit):
    table = party("dice", each=lambda seat: f'rolls = {{ go = "{["d6+1", "d8+d6", "d6+d8"][seat - 1]}" }}')
    box = sit(1, 2, 3, 4, 6, table=table).press("PUSH ROLL 1 ROLL")
    assert box.facts("placings") == [{"seats": [2, 3, 1], "scores": [9, 6, 2]}]


def test_seats_may_be_typed_and_a_number_put_right(sit):
    box = sit(8, 8, 9, 1, table='game = "storypath"').press("PUSH 4 0 ROLL 1 3 1 ROLL")
    assert order(box) == [0, 4] and "FAILURE" not in box.slip
    assert "FAILURE" in correct(box, "Difficulty", "2").slip


def test_in_vampire_each_may_then_spend_willpower(sit):
    box = sit(6, 2, 3, 7, 8, table=party("vampire", 2)).press("PUSH ROLL 1 2 1 ROLL")
    assert order(box) == [1, 2]
    assert order(box.press("PUSH 2 2 3 ROLL")) == [2, 1]
    tallies = {
        (label, name): amount for label, name, amount, _ in box.entries[-1]["private"]["move"]["tallies"]
    }
    assert tallies["Won", "Player 2"] == 1 and ("Lost", "Player 2") not in tallies
    assert group_of(box.campaign.table.sheet(2), "marks").get("Willpower superficial") == 1


def test_those_who_are_surprised_lose_their_action(sit):
    box = sit(19, 3, 18, table=party("astro_inferno")).press(
        "# 2 ROLL ROLL ROLL # 5 PUSH ROLL ROLL ROLL ROLL"
    )
    assert box.facts("verse")[-1]["to_act"] == [2]


def test_one_of_the_party_may_roll_real_dice(sit):
    box = sit(3, table=party("dice", 2)).press("# 0 3 1 ROLL * PUSH ROLL 1 2 0 ROLL 1 7 ROLL")
    assert box.facts("placings") == [{"seats": [1, 2], "scores": [17, 3]}] and sound(box)


def test_infowar_without_stored_traits_takes_each_ones_last_level(sit):
    box = sit(*[3] * 16, table=party("infowar")).press("2 3 0 0 ROLL * PUSH ROLL ROLL 1 ROLL")
    assert box.facts("placings") == [{"seats": [2, 1, 3], "scores": [3, 0, 0]}]


def test_the_question_starts_with_a_capital_at_the_home_screen(sit):
    assert sit(table=party("dice")).press("PUSH").screen.startswith("Who is in?")
