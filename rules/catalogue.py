"""The games that the box plays. Each is loaded only when it is needed."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from typing import Any

from rules import board
from rules.counters import COUNTERS
from rules.edits import Sheets
from rules.fight_menu import DROP_OUT
from rules.game import SUMMARY, Action, Game
from rules.groups import Group
from rules.npcs import SEAT_NPC
from rules.sheet_page import SHEET, sheet_action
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


def table(name: str, stored: Sheets, play: int = 0) -> Table:
    """A campaign's sheets as one game sees them."""
    game = load(name)
    return Table(stored, name, (COUNTERS, *game.groups), play, game.is_down)


def groups(likely: str) -> Iterator[Group[Any]]:
    """Every game's groups. The `likely` game's come first, so a search that ends there loads no other."""
    for name in sorted(TITLES, key=lambda name: name != likely):
        yield from table(name, {}).groups


def group_called(likely: str, key: str) -> Group[Any] | None:
    return next((group for group in groups(likely) if group.key == key), None)


def _plain_roll(table: Table) -> Procedure[None]:
    # The import waits until now, so that the Dice game is not loaded at every start.
    from rules.dice.actions import plain_roll

    return plain_roll(table)


PLAIN_DICE = Action("plain dice", "Plain dice", _plain_roll, incidental=True)


def sheet(name: str) -> Action:
    """The action that opens a game's sheet page: the one in its menu if it has one, or else the usual one."""
    game = load(name)
    return next((each for each in game.menu.actions() if each.id == SHEET), sheet_action(game.sheet))


def printed_board(name: str) -> Action:
    return Action("board", "Board", partial(board.print_board, columns=load(name).board), aside=True)


def closing(name: str) -> Action:
    """What a game prints at the end of an evening on which it was played."""
    game = load(name)
    return game.closing or Action(SUMMARY, "Summary", partial(board.summary, columns=game.board), aside=True)


def action(name: str, id: str) -> Action | None:
    """The action with this id, among the game's own and those that the box offers in every game."""
    actions = [SEAT_NPC, DROP_OUT, PLAIN_DICE]
    if name in TITLES:
        actions += [load(name).home, *load(name).menu.actions(), sheet(name)]
    return {each.id: each for each in actions}.get(id)
