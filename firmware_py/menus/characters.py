"""Making and changing characters at the panel."""

from collections.abc import Callable
from functools import partial

from firmware_py.menus.confirm import confirm
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.listing import Item, ListPage, numbered
from firmware_py.pages.naming import NamePage
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.page import Page, go
from firmware_py.pages.result import NoticePage
from firmware_py.roster import roster
from rules import catalogue
from rules.npcs import SEAT_NPC
from rules.sheet import AWAY, NAME, SEAT, WHO, Edit, Sheet
from rules.steps import Choice
from rules.table import SEATS
from rules.words import Row, Text


def characters_menu(navigator: Navigator) -> Page:
    return _Characters(navigator).menu()


class _Characters:
    """Each change is recorded at once, and leads back to that character's own list."""

    def __init__(self, navigator: Navigator) -> None:
        self._navigator, self._campaign, self._stack = navigator, navigator.campaign, navigator.stack
        self._below = navigator.stack.covers

    def menu(self) -> Page:
        items = {"1": Item("New player", self._new_player), "2": Item("New NPC", self._new_npc)}
        if self._campaign.table.characters():
            items["3"] = Item("Change or retire one", self._choose)
            items["4"] = Item("Seat an NPC", partial(self._navigator.start, SEAT_NPC))
        return ListPage("Characters", items, self._stack.pop)

    def _choose(self) -> None:
        everyone = sorted(self._campaign.table.characters(), key=lambda s: (s.away, s.is_npc, s.seat or 10))
        items = [Item(each.name, partial(self._open, each.holder), _place(each)) for each in everyone]
        self._stack.push(numbered("Change whom?", items, self._stack.pop))

    def _keep(self, edits: list[Edit]) -> None:
        """The first edit is of the character in hand."""
        self._campaign.edit(edits)
        self._navigator.go_home()
        self._stack.cover(*self._below, self.menu())
        if edits:
            self._open(edits[0].who)

    def _set(self, sheet: Sheet, what: str, value: object) -> None:
        self._keep([sheet.edit(WHO, what, value)])

    def _open(self, holder: str) -> None:
        push, pop, table = self._stack.push, self._stack.pop, self._campaign.table
        sheet = table.sheet_of(holder)
        items = {
            "1": Item("Name", partial(self._name, "Type the name", partial(self._set, sheet, NAME), sheet))
        }
        items["2"] = Item("Scores", partial(self._navigator.start, catalogue.sheet(table.game), [holder]))
        if sheet.away:
            items["4"] = Item("Bring back", partial(self._bring_back, sheet))
        else:
            retire = partial(self._set, sheet, AWAY, True)
            kept = "They leave the table. Their sheet is kept, and they can be brought back."
            items["4"] = Item("Retire", lambda: push(confirm("Retire them?", kept, retire, pop)))
            as_player = partial(self._seat, partial(self._move, sheet))
            if sheet.is_npc:
                items |= {
                    "3": Item("Seat", partial(self._seat_npc, sheet)),
                    "5": Item("Make a player", as_player),
                }
            else:
                as_npc = partial(self._keep, _moved(sheet, None))
                items |= {"3": Item("Seat", as_player), "5": Item("Make an NPC", as_npc)}
        in_order = dict(sorted(items.items()))
        done = {"0": Item("Done", self._stack.uncover)}
        push(ListPage(f"{sheet.name}, {_place(sheet)}", in_order | done, pop))

    def _name(self, ask: str, then: Callable[[str], None], sheet: Sheet | None = None) -> None:
        def submit(name: str) -> str | None:
            if not (refusal := roster.refusal(self._campaign.table, name, sheet)):
                then(name)
            return refusal

        self._stack.push(NamePage(ask, submit, self._stack.pop, name=sheet.name if sheet else ""))

    def _seat(self, then: Callable[[int], None], *, empty_only: bool = False) -> None:
        table = self._campaign.table
        items = {
            str(seat): Item(
                table.name(seat) if table.character(seat) or not seat else "empty", partial(then, seat)
            )
            for seat in SEATS
            if not (empty_only and table.player(seat))
        }
        self._stack.push(ListPage("Which seat?", items, self._stack.pop))

    def _move(self, sheet: Sheet, seat: int) -> None:
        """Whoever has that seat takes this one's old place."""
        other = self._campaign.table.player(seat)
        swapped = _moved(other, sheet.seat) if other and other.holder != sheet.holder else []
        self._keep([*_moved(sheet, seat), *swapped])

    def _bring_back(self, sheet: Sheet) -> None:
        table, seat = self._campaign.table, sheet.get(WHO, SEAT)
        if refusal := roster.no_room(table):
            self._stack.push(NoticePage("No room", refusal, lambda key: go(self._stack.pop)))
        elif table.player(seat):
            self._seat(partial(self._move, sheet), empty_only=True)
        else:
            self._set(sheet, AWAY, None)

    def _seat_npc(self, sheet: Sheet) -> None:
        self._navigator.show(self._campaign.seating(sheet.holder), self._navigator.go_home)

    def _make(self, name: str, seat: int | None = None, holder: str | None = None) -> None:
        self._keep(roster.joining(next(roster.numbers(self._campaign.table)), name, seat, holder))

    def _new_npc(self) -> None:
        self._name("Name the NPC", self._make)

    def _new_player(self) -> None:
        self._name("Name the character", lambda name: self._seat(partial(self._join, name), empty_only=True))

    def _join(self, name: str, seat: int) -> None:
        """A seat that has played without a name may have a sheet, which may or may not be theirs."""
        holder = roster.unclaimed(table := self._campaign.table, seat)
        if not holder or table.sheet_of(holder).blank:
            self._make(name, seat)
            return
        shows = (Row(name, bold=True), Text(f"Seat {seat} has played already. Is its sheet theirs?"))
        choice = Choice("sheet", None, shows, no="No", yes="Yes")
        self._stack.push(
            ChoicePage(
                choice, lambda said: self._make(name, seat, holder if said.yes else None), self._stack.pop
            )
        )


def _place(sheet: Sheet) -> str:
    return "away" if sheet.away else "NPC" if sheet.is_npc else f"seat {sheet.seat}"


def _moved(sheet: Sheet, seat: int | None) -> list[Edit]:
    return [sheet.edit(WHO, SEAT, seat), sheet.edit(WHO, AWAY, None)]
