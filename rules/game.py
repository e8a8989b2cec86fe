"""What a game gives the box."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from rules import wounds
from rules.board import Columns, counter_columns
from rules.edits import Edit
from rules.groups import Group
from rules.seating import LAST_SEAT
from rules.steps import Fact, Procedure, Sequel, Show
from rules.table import Sheet, Table
from rules.words import Banner, Lines, Text

SUMMARY = "summary"  # The id of every game's closing action.
MENU_ITEMS = 10
TOP_MENU_ITEMS = 8  # In the top menu, the keys 9 and 0 belong to the box.


@dataclass(frozen=True)
class Action:
    """A line of the menu, and the procedure behind it.

    The record names it by its `id`, which is in lower case and never changes. The title may be reworded.
    """

    id: str
    title: str
    run: Callable[[Table], Procedure[None]]
    aside: bool = False  # The action only prints, so it may be used in the middle of a roll.
    incidental: bool = False  # Its dice are no part of the game, and leave the roll before it open to repair.
    label: str = ""  # Words for the menu, where the title that heads the slip would not do.


@dataclass(frozen=True)
class Menu:
    title: str
    items: tuple["Action | Menu", ...]

    def __post_init__(self) -> None:
        if len(self.items) > MENU_ITEMS:
            raise ValueError(f"{self.title}: a menu has at most {MENU_ITEMS} items")

    def actions(self) -> Iterator[Action]:
        """Every action in this menu and in those below it."""
        for item in self.items:
            if isinstance(item, Menu):
                yield from item.actions()
            else:
                yield item


@dataclass(frozen=True)
class Game:
    """All that the box knows of one game. `home` is the action on its home screen."""

    home: Action
    menu: Menu
    cards: tuple[Action, ...]
    corner: Callable[[Table], str] = lambda table: ""  # A few words for the top right of each slip.
    # The lines for all that a character has in the game, without their name. There may be none.
    sheet: Callable[[Table, Sheet], Lines] = lambda table, sheet: ()
    # The seat whose sheet is offered first.
    likely_seat: Callable[[Table], int] = lambda table: table.read(LAST_SEAT)
    board: Columns = counter_columns
    is_down: Callable[[Sheet], bool] = wounds.is_down  # A character who is down has no turn in a fight.
    # What ROLL does on any result while a fight is on.
    next_up: Callable[[Table], Sequel | None] = lambda table: None
    closing: Action | None = None  # An action to replace the evening's usual summary. It must ask nothing.
    groups: tuple[Group[Any], ...] = ()  # What its sheets hold, beside the counters that every game has.
    edits: tuple[type[Edit], ...] = ()  # The game's own kinds of edit. The record stores their names.
    # By a tally's label, the words with which the export picks out the one roll that had most of it.
    highlights: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if len(self.menu.items) > TOP_MENU_ITEMS:
            raise ValueError(f"{self.menu.title}: a game's top menu has at most {TOP_MENU_ITEMS} items")


def card(title: str, *paragraphs: str) -> Action:
    """A rule card: a short slip to print on request."""

    def run(table: Table) -> Procedure[None]:
        yield Fact("card", tuple(Text(paragraph) for paragraph in paragraphs), {"title": title})
        yield Show((Banner(title), Text("The card is printing.")))

    return Action(f"card {title}".lower(), title, run, aside=True)
