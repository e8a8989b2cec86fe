"""Making and changing characters at the panel."""

from collections.abc import Callable
from functools import partial

from firmware_py.navigation.navigator import Navigator
from firmware_py.pages.page import Go, Item
from firmware_py.roster import roster
from rules.fight_menu import DROP_OUT
from rules.npcs import SEAT_NPC
from rules.sheet import Edits, Sheet
from rules.table import GM, SEATS

_LAST = 10  # The GM's seat is 0, but is listed after 9.


class CharactersMenu:
    """The lists that add and change characters. Each change is recorded at once, and leads back to theirs.

    The pages under that list have the old names and seats, so `redraw` puts them up afresh.
    """

    def __init__(self, navigator: Navigator, show_scores: Callable[[Sheet], None], redraw: Go) -> None:
        self._navigator, self._campaign, self._stack = navigator, navigator.campaign, navigator.stack
        self._show_scores, self._redraw = show_scores, redraw

    def open(self) -> None:
        items = [
            Item("New player", partial(self._ask_name, "Name the character", self._new_player)),
            Item("New NPC", partial(self._ask_name, "Name the NPC", self._make)),
        ]
        if self._campaign.table.characters():
            items.append(Item("Change or retire one", self._choose))
            items.append(Item("Seat an NPC", partial(self._navigator.start, SEAT_NPC)))
        self._stack.choose("Characters", items)

    def _choose(self) -> None:
        characters = (each.with_secrets for each in self._campaign.table.characters())
        everyone = sorted(characters, key=lambda each: (each.away, each.is_npc, each.seat or _LAST))
        items = [Item(each.name, partial(self.change, each), _whereabouts(each)) for each in everyone]
        self._stack.choose("Change whom?", items)

    def _keep(self, edits: Edits) -> None:
        """Record the edits, and go back to the list of the character whom the first one changes."""
        self._campaign.edit(edits)
        self._navigator.go_home()
        self._redraw()
        self.change(self._campaign.table.sheet_of(edits[0].at.who).with_secrets)

    def change(self, sheet: Sheet) -> None:
        """List what can be done to one character."""
        rename = partial(self._ask_name, "Type the name", lambda name: self._keep(sheet.call(name)), sheet)
        items = {"1": Item("Name", rename), "2": Item("Scores", partial(self._show_scores, sheet))}
        kept = "They leave the table. Their sheet is kept, and they can be brought back."
        retire = partial(self._stack.confirm, "Retire them?", kept, partial(self._keep, sheet.leave()))
        move = partial(self._ask_seat, partial(self._move, sheet))
        if sheet.away:
            items["4"] = Item("Bring back", partial(self._bring_back, sheet))
        elif sheet.is_npc:
            items["3"] = Item("Seat", partial(self._seat_npc, sheet))
            items["4"] = Item("Retire", retire)
            items["5"] = Item("Make a player", move)
        else:
            items["3"] = Item("Seat", move)
            items["4"] = Item("Retire", retire)
            items["5"] = Item("Make an NPC", partial(self._keep, sheet.move_to(None)))
        seat = self._campaign.table.seat_of(sheet.holder)
        if seat is not None:
            items["6"] = Item(DROP_OUT.label, partial(self._navigator.start, DROP_OUT, typed={"seat0": seat}))
        self._stack.choose(
            f"{sheet.name}, {_whereabouts(sheet)}", items | {"0": Item("Done", self._stack.uncover)}
        )

    def _ask_name(self, ask: str, then: Callable[[str], None], sheet: Sheet | None = None) -> None:
        def submit(name: str) -> str | None:
            if not (refusal := roster.refusal(self._campaign.table, name, sheet)):
                then(name)
            return refusal

        self._stack.spell(ask, submit, name=sheet.name if sheet else "")

    def _ask_seat(self, then: Callable[[int], None], *, empty_only: bool = False) -> None:
        table = self._campaign.table
        items = {}
        for seat in SEATS:
            if not (empty_only and table.player(seat)):
                name = table.name(seat) if table.character(seat) or seat == GM else "empty"
                items[str(seat)] = Item(name, partial(then, seat))
        self._stack.choose("Which seat?", items)

    def _move(self, sheet: Sheet, seat: int) -> None:
        """Give a character this seat. A player who is in it takes the character's old seat."""
        edits = sheet.move_to(seat) + sheet.come_back()
        other = self._campaign.table.player(seat)
        if other and other.holder != sheet.holder:
            edits += other.move_to(sheet.seat)
        self._keep(edits)

    def _bring_back(self, sheet: Sheet) -> None:
        table = self._campaign.table
        if refusal := roster.no_room(table):
            self._stack.explain("No room", refusal)
        elif sheet.own_seat is not None and table.player(sheet.own_seat):
            self._ask_seat(partial(self._move, sheet), empty_only=True)
        else:
            self._keep(sheet.come_back())

    def _seat_npc(self, sheet: Sheet) -> None:
        """Start the action that seats an NPC, with its first question answered."""
        runner = self._campaign.runner
        npcs = [each.holder for each in self._campaign.table.npcs()]
        play = runner.start(self._campaign.game_name, SEAT_NPC)
        play = runner.answer(play, "npc", npcs.index(sheet.holder))
        self._navigator.show(play, self._navigator.go_home)

    def _make(self, name: str, seat: int | None = None, holder: str | None = None) -> None:
        self._keep(roster.joining(self._campaign.table, name, seat, holder))

    def _new_player(self, name: str) -> None:
        self._ask_seat(partial(self._join, name), empty_only=True)

    def _join(self, name: str, seat: int) -> None:
        """Seat a new player. If the seat has played with no name, ask whether its sheet is theirs."""
        holder = roster.unclaimed(self._campaign.table, seat)
        make = partial(self._make, name, seat)
        if holder and not self._campaign.table.sheet_of(holder).blank:
            question = f"Seat {seat} has played already. Is its sheet theirs?"
            self._stack.confirm(name, question, partial(make, holder), no=make)
        else:
            make()


def _whereabouts(sheet: Sheet) -> str:
    if sheet.away:
        return "away"
    return "NPC" if sheet.is_npc else f"seat {sheet.seat}"
