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

SUMMARY = "summary"  # This is the id of every game's closing action.
MENU_ITEMS = 10
TOP_MENU_ITEMS = 8  # There the keys 9 and 0 belong to the box.


@dataclass(frozen=True)
class Action:
    """A line of the menu, and the procedure behind it.

    The record names it by its `id`, which is in lower case and never changes. The title may be reworded.
    """

    id: str
    title: str
    run: Callable[[Table], Procedure[None]]
    aside: bool = False  # It only prints, so it may be used in the middle of a roll.
    incidental: bool = False  # Its dice are no part of the game, and leave the roll before it open to repair.
    label: str = ""  # The menu says this, where the title that heads its slip would not do.


@dataclass(frozen=True)
class Menu:
    title: str
    items: tuple["Action | Menu", ...]

    def __post_init__(self) -> None:
        if len(self.items) > MENU_ITEMS:
            raise ValueError(f"{self.title}: a menu has at most {MENU_ITEMS} items")

    def actions(self) -> Iterator[Action]:
        for item in self.items:
            yield from item.actions() if isinstance(item, Menu) else [item]


@dataclass(frozen=True)
class Game:
    home: Action
    menu: Menu
    cards: tuple[Action, ...]
    corner: Callable[[Table], str] = lambda table: ""  # Its few words go at the top right of each slip.
    # This gives all that a character has in the game, without their name. It is empty if they have nothing.
    sheet: Callable[[Table, Sheet], Lines] = lambda table, sheet: ()
    likely_seat: Callable[[Table], int] = lambda table: table.read(LAST_SEAT)  # Its sheet is offered first.
    board: Columns = counter_columns
    is_down: Callable[[Sheet], bool] = wounds.is_down  # They have no turn in a fight.
    # While a fight is on, this is what ROLL does on any result.
    next_up: Callable[[Table], Sequel | None] = lambda table: None
    closing: Action | None = None  # It takes the place of the evening's usual summary, and must ask nothing.
    groups: tuple[Group[Any], ...] = ()  # Its sheets hold these, beside the counters that every game has.
    edits: tuple[type[Edit], ...] = ()  # These kinds of edit are its own. The record stores their names.
    # Each label of a tally that is here has these words for the one roll with most of it.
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
