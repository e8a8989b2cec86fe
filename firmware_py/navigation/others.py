"""Answering a form's "who?" with someone who has no seat: an NPC, a newcomer, or a player with real dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, product
from string import ascii_uppercase

from firmware_py.campaign.campaign import Campaign
from firmware_py.navigation.stack import PageStack
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.page import Item
from firmware_py.record.entry import REAL_DICE
from firmware_py.roster import roster
from hw.keys import Key
from rules.npcs import SEAT_NPC, free_seats, same_or_fresh
from rules.sheet import Sheet
from rules.table import Table
from rules.words import texts


@dataclass(frozen=True)
class Others:
    """Whoever is picked takes one of the `allowed` seats, and the form gets it through `done`.

    That is also told whether they have only now taken it.
    """

    campaign: Campaign
    stack: PageStack
    allowed: Sequence[int]
    done: Callable[[int, bool], None]

    def ask(self) -> None:
        """The names of NPCs who have not been met are out of sight until this is asked for."""
        table, stack = self.campaign.table, self.stack
        everyone = sorted((each.with_secrets for each in table.characters()), key=lambda each: each.away)
        items = [
            self._item(each) for each in everyone if table.seat_of(each.holder) is None or _has_kind(each)
        ]
        newcomer = partial(stack.spell, "Name the character", partial(self._named, player=True))
        players = [Item("New player", newcomer), Item("Real dice, on or off", self._real_dice)]
        buttons = {
            Key.ROLL: Item("New NPC", partial(stack.spell, "Name the NPC?", self._named, unnamed="No name")),
            Key.GIVE: Item("Players", partial(stack.choose, "Players", players)),
        }
        stack.choose("Which NPC?", items, buttons, shows=() if items else texts("The GM has none yet."))

    def _item(self, sheet: Sheet) -> Item:
        seated = self.campaign.table.seat_of(sheet.holder) is not None
        name = f"Another {sheet.name}" if seated else sheet.name
        return Item(name, partial(self._pick, sheet, seated), "away" if sheet.away else "")

    def _pick(self, sheet: Sheet, another: bool = False) -> None:
        if (sheet.away or another) and (refusal := roster.no_room(self.campaign.table)):
            self.stack.explain("No room", refusal)
        elif not sheet.is_npc:
            self._find_seat(partial(self._bring_back, sheet), sheet.own_seat)
        elif question := same_or_fresh(self.campaign.table, sheet):
            self.stack.push(
                ChoicePage(question, lambda said: self._bring_in(sheet, said.yes), self.stack.pop)
            )
        else:
            self._bring_in(sheet, fresh=False)

    def _bring_in(self, npc: Sheet, fresh: bool) -> None:
        self._find_seat(partial(self._seat_npc, {"npc": npc.holder, "fresh": fresh}))

    def _find_seat(self, then: Callable[[int], None], wanted: int | None = None) -> None:
        """With no seat free, an NPC who is not in this roll gives theirs up."""
        table = self.campaign.table
        if free := [seat for seat in free_seats(table) if seat in self.allowed]:
            then(free[0] if wanted is None else wanted if wanted in free else free[-1])
            return
        items = {str(n): Item(table.name(n), partial(then, n)) for n in self.allowed if not table.player(n)}
        self.stack.choose("In whose seat?" if items else "No seat is free", items)

    def _seat_npc(self, given: dict[str, object], seat: int) -> None:
        self.campaign.runner.start(self.campaign.game_name, SEAT_NPC, {**given, "seat": seat})
        self.done(seat, True)

    def _bring_back(self, player: Sheet, seat: int) -> None:
        self.campaign.edit(player.come_back() + player.move_to(seat))
        self.done(seat, True)

    def _new_player(self, name: str, seat: int) -> None:
        self.campaign.edit(roster.joining(self.campaign.table, name, seat))
        self.done(seat, True)

    def _named(self, name: str, *, player: bool = False) -> str | None:
        """A name that is known picks its owner."""
        table = self.campaign.table
        name = name or _stand_in_name(table)
        if (known := roster.named(table, name)) is None:
            if refusal := roster.refusal(table, name):
                return refusal
            if player:
                self._find_seat(partial(self._new_player, name), 1)
            else:
                self._find_seat(partial(self._seat_npc, {"name": name}))
        elif (seat := table.seat_of(known.holder)) is None:
            self._pick(known)
        elif seat in self.allowed:
            self.done(seat, False)
        else:
            return "They are in it already"
        return None

    def _real_dice(self) -> None:
        table, real = self.campaign.table, self.campaign.journal.snapshot.settings.read(REAL_DICE)

        def change(seat: int) -> None:
            self.campaign.use_real_dice(sorted({*real} ^ {seat}))
            self.done(seat, False)

        items = {str(n): Item(table.name(n), partial(change, n), "on" * (n in real)) for n in self.allowed}
        self.stack.choose("Real dice for whom?", items)


def _stand_in_name(table: Table) -> str:
    """NPC A, NPC B and so on. A number would be taken for a seat."""
    letters = ("".join(each) for length in count(1) for each in product(ascii_uppercase, repeat=length))
    return next(f"NPC {each}" for each in letters if not roster.named(table, f"NPC {each}"))


def _has_kind(sheet: Sheet) -> bool:
    """Whether there can be another like them."""
    return sheet.is_npc and not sheet.like
