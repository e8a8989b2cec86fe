"""The games that the box plays. Each is loaded only when it is needed."""

from importlib import import_module

from rules.game import Action, Game
from rules.npcs import SEAT_NPC
from rules.steps import Procedure
from rules.table import Table

# A game's folder, and its title. A new box plays the first.
TITLES = {
    "rustbelt": "The Rustbelt",
    "storypath": "Storypath",
    "vampire": "Vampire",
    "astro_inferno": "Astro Inferno",
    "infowar": "InfoWar",
    "dice": "Dice",
}

DEFAULT = next(iter(TITLES))


def load(name: str) -> Game:
    game: Game = import_module(f"rules.{name}.game").GAME
    return game


def _plain_roll(table: Table) -> Procedure[None]:
    from rules.dice.actions import plain_roll

    return plain_roll(table)


PLAIN_DICE = Action("plain dice", "Plain dice", _plain_roll, incidental=True)


def action(name: str, id: str) -> Action:
    """One of a game's own actions, or one that the box offers in every game."""
    game = load(name)
    return {each.id: each for each in (SEAT_NPC, PLAIN_DICE, game.home, *game.menu.actions())}[id]
