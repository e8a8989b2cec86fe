"""Answering a form's "who?" with someone who has no seat: an NPC, a newcomer, or a player with real dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from firmware_py.campaign.campaign import Campaign
from firmware_py.pages.page import Item
from firmware_py.pages.stack import PageStack
from firmware_py.record.entry import REAL_DICE
from firmware_py.roster import roster
from hw.keys import Key
from rules.npcs import SEAT_NPC, free_seats
from rules.sheet import Sheet


@dataclass(frozen=True)
class Others:
    """Whoever is picked takes one of the `allowed` seats, and the form gets it through `done`."""

    campaign: Campaign
    stack: PageStack
    allowed: Sequence[int]
    done: Callable[[int], None]

    def ask(self) -> None:
        """The names of NPCs who have not been met stay out of sight until the GM asks for them."""
        table, stack = self.campaign.table, self.stack
        listed = [
            s.with_secrets for s in table.characters() if table.seat_of(s.holder) is None or _has_kind(s)
        ]
        met = [self._item(each) for each in listed if each.met and not each.away]
        rest = [self._item(each) for each in listed if each.away or not each.met]
        items = {str(number): item for number, item in enumerate(met, 1)}
        if rest:
            items["0"] = Item("Show the GM's NPCs", partial(stack.choose, "For the GM: who?", rest))
        newcomer = partial(stack.spell, "Name the character", partial(self._named, player=True))
        players = [Item("New player", newcomer), Item("Real dice, on or off", self._real_dice)]
        to_players = Item("Players", partial(stack.choose, "Players", players))
        naming = partial(stack.spell, "Name the NPC", self._named)
        buttons = {Key.ROLL: Item("New NPC", naming), Key.GIVE: to_players}
        if items:
            stack.choose("Who else?", items, buttons)
        else:
            naming(instead=to_players)

    def _item(self, sheet: Sheet) -> Item:
        seated = self.campaign.table.seat_of(sheet.holder) is not None
        return Item(f"Another {sheet.name}" if seated else sheet.name, partial(self._pick, sheet, seated))

    def _pick(self, sheet: Sheet, another: bool = False) -> None:
        if (sheet.away or another) and (refusal := roster.no_room(self.campaign.table)):
            self.stack.explain("No room", refusal)
        else:
            join = partial(self._seat_npc, {"npc": sheet.holder})
            self._find_seat(join if sheet.is_npc else partial(self._bring_back, sheet), sheet.own_seat)

    def _find_seat(self, then: Callable[[int], None], wanted: int | None = None) -> None:
        """With no seat free, an NPC who is not in this roll gives theirs up."""
        table = self.campaign.table
        if free := [seat for seat in free_seats(table) if seat in self.allowed]:
            then(free[0] if wanted is None else wanted if wanted in free else free[-1])
            return
        items = {str(n): Item(table.name(n), partial(then, n)) for n in self.allowed if not table.player(n)}
        self.stack.choose("In whose seat?" if items else "No seat is free", items)

    def _seat_npc(self, given: dict[str, str], seat: int) -> None:
        self.campaign.runner.start(self.campaign.game_name, SEAT_NPC, {**given, "seat": seat})
        self.done(seat)

    def _bring_back(self, player: Sheet, seat: int) -> None:
        self.campaign.edit(player.come_back() + player.move_to(seat))
        self.done(seat)

    def _new_player(self, name: str, seat: int) -> None:
        self.campaign.edit(roster.joining(self.campaign.table, name, seat))
        self.done(seat)

    def _named(self, name: str, *, player: bool = False) -> str | None:
        """A name that is known picks its owner."""
        table = self.campaign.table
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
            self.done(seat)
        else:
            return "They are in it already"
        return None

    def _real_dice(self) -> None:
        table, real = self.campaign.table, self.campaign.journal.snapshot.settings.read(REAL_DICE)

        def change(seat: int) -> None:
            self.campaign.use_real_dice(sorted({*real} ^ {seat}))
            self.done(seat)

        items = {str(n): Item(table.name(n), partial(change, n), "on" * (n in real)) for n in self.allowed}
        self.stack.choose("Real dice for whom?", items)


def _has_kind(sheet: Sheet) -> bool:
    """Whether there can be another like them."""
    return sheet.is_npc and not sheet.like
