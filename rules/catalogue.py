"""The games that the box plays. Each is loaded only when it is needed."""

from importlib import import_module

from rules.game import Action, Game
from rules.npcs import SEAT_NPC

# A game's folder, and its title. A new box plays the first.
TITLES = {
    "rustbelt": "The Rustbelt",
    "storypath": "Storypath",
    "vampire": "Vampire",
    "astro_inferno": "Astro Inferno",
    "infowar": "InfoWar",
}

DEFAULT = next(iter(TITLES))


def load(name: str) -> Game:
    game: Game = import_module(f"rules.{name}.game").GAME
    return game


def action(name: str, id: str) -> Action:
    """One of a game's own actions, or one that the box offers in every game."""
    game = load(name)
    return {each.id: each for each in (SEAT_NPC, game.home, *game.menu.actions())}[id]
