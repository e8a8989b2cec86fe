"""What a game cannot ask of the box is refused where the game defines it."""

import pytest

from rules.game import Action, Game, Menu
from rules.steps import Hand, Throw


def test_a_die_has_at_most_256_sides():
    hands = (Hand(1, 1, ""),)
    assert Throw(256, hands).sides == 256
    with pytest.raises(ValueError, match="2 to 256 sides, not 257"):
        Throw(257, hands)


def items(count):
    return tuple(Action(str(number), "Item", lambda table: iter(())) for number in range(count))


def test_a_menu_has_at_most_ten_items():
    assert len(list(Menu("Full", items(10)).actions())) == 10
    with pytest.raises(ValueError, match="Too full: a menu has at most 10 items"):
        Menu("Too full", items(11))


def test_a_games_top_menu_has_at_most_eight_items():
    [home] = items(1)
    assert len(list(Game(home, Menu("Full", items(8)), cards=()).menu.actions())) == 8
    with pytest.raises(ValueError, match="Too full: a game's top menu has at most 8 items"):
        Game(home, Menu("Too full", items(9)), cards=())
