"""Making and changing characters at the panel."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from firmware_py.menus.confirm import confirm
from firmware_py.menus.scores import scores_page
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.listing import Item, ListPage, numbered
from firmware_py.pages.naming import NamePage
from firmware_py.pages.navigator import Navigator
from firmware_py.pages.page import Page
from firmware_py.roster.roster import Details, Member, Values
from rules.npcs import SEAT_NPC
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
        if self._campaign.roster.members:
            items["3"] = Item("Change or retire one", self._choose)
            items["4"] = Item("Seat an NPC", partial(self._navigator.start, SEAT_NPC))
        return ListPage("Characters", [items], self._stack.pop)

    def _choose(self) -> None:
        members = sorted(self._campaign.roster.members, key=lambda m: (m.away, m.seat is None, m.seat or 10))
        items = [Item(m.name, partial(self._open, m), self._place(m)) for m in members]
        self._stack.push(numbered("Change whom?", items, self._stack.pop))

    def _place(self, member: Member) -> str:
        return "away" if member.away else "NPC" if member.seat is None else f"seat {member.seat}"

    def _keep(self, member: Member, *others: Member) -> None:
        self._campaign.change_roster(self._campaign.roster.with_members((member, *others)))
        self._navigator.go_home()
        self._stack.cover(*self._below, self.menu())
        self._open(member)

    def _open(self, member: Member) -> None:
        push, pop = self._stack.push, self._stack.pop
        items = {
            "1": Item("Name", lambda: self._name("Type the name", partial(self._rename, member), member))
        }
        if groups := self._campaign.game.scores:
            items["2"] = Item(
                "Scores", lambda: push(scores_page(self._stack, member, groups, partial(self._score, member)))
            )
        if member.away:
            items["4"] = Item("Bring back", partial(self._bring_back, member))
        else:
            retire = partial(self._keep, replace(member, away=True))
            kept = "They leave the table. Their sheet is kept, and they can be brought back."
            items["4"] = Item("Retire", lambda: push(confirm("Retire them?", kept, retire, pop)))
            as_player = partial(self._seat, partial(self._move, member))
            if member.seat is None:
                items |= {
                    "3": Item("Seat", partial(self._seat_npc, member)),
                    "5": Item("Make a player", as_player),
                }
            else:
                as_npc = partial(self._keep, member.changed(seat=None))
                items |= {"3": Item("Seat", as_player), "5": Item("Make an NPC", as_npc)}
        in_order = dict(sorted(items.items()))
        done = {"0": Item("Done", self._stack.uncover)}
        push(ListPage(f"{member.name}, {self._place(member)}", [in_order | done], pop))

    def _name(self, ask: str, then: Callable[[str], None], member: Member | None = None) -> None:
        def submit(name: str) -> str | None:
            if not (refusal := self._campaign.roster.refusal(name, member)):
                then(name)
            return refusal

        self._stack.push(NamePage(ask, submit, self._stack.pop, name=member.name if member else ""))

    def _score(self, member: Member, values: Values) -> None:
        self._keep(member.changed(values=values))

    def _rename(self, member: Member, name: str) -> None:
        self._keep(member.changed(name=name))

    def _seat(self, then: Callable[[int], None], *, empty_only: bool = False) -> None:
        table = self._campaign.runner.table(self._campaign.game_name)
        items = {
            str(seat): Item(
                table.name(seat) if table.character(seat) or not seat else "empty", partial(then, seat)
            )
            for seat in SEATS
            if not (empty_only and table.player(seat))
        }
        self._stack.push(ListPage("Which seat?", [items], self._stack.pop))

    def _move(self, member: Member, seat: int) -> None:
        """Whoever has that seat takes this one's old place."""
        other = self._campaign.roster.player(seat)
        swapped = [other.changed(seat=member.seat)] if other and other.id != member.id else []
        self._keep(replace(member, away=False).changed(seat=seat), *swapped)

    def _bring_back(self, member: Member) -> None:
        seat = member.details.seat
        if seat is not None and self._campaign.roster.player(seat):
            self._seat(partial(self._move, member), empty_only=True)
        else:
            self._keep(replace(member, away=False))

    def _seat_npc(self, member: Member) -> None:
        self._navigator.show(self._campaign.seating(member), self._navigator.go_home)

    def _new_npc(self) -> None:
        self._name("Name the NPC", lambda name: self._keep(self._campaign.roster.newcomer(name)))

    def _new_player(self) -> None:
        def place(name: str) -> None:
            self._seat(partial(self._join, name), empty_only=True)

        self._name("Name the character", place)

    def _join(self, name: str, seat: int) -> None:
        """A seat that has played without a name may have a sheet, which may or may not be theirs."""
        roster = self._campaign.roster
        fresh, holder = roster.newcomer(name, seat), roster.unclaimed(seat)
        ledgers = self._campaign.journal.snapshot.ledgers.values()
        if not holder or not any(key.endswith(f"@{holder}") for ledger in ledgers for key in ledger):
            self._keep(fresh)
            return
        shows = (Row(name, bold=True), Text(f"Seat {seat} has played already. Is its sheet theirs?"))
        choice = Choice("sheet", None, shows, no="No", yes="Yes")
        heir = Member(holder, Details(name, seat))
        self._stack.push(
            ChoicePage(choice, lambda said: self._keep(heir if said.yes else fresh), self._stack.pop)
        )
