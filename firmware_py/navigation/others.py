"""Answering a form's "who?" with someone who has no seat: an NPC, a newcomer, or a player with real dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, product
from string import ascii_uppercase

from firmware_py.campaign.campaign import Campaign
from firmware_py.forms.state import FormState
from firmware_py.navigation.stack import PageStack
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.form import FormPage
from firmware_py.pages.page import Item
from firmware_py.record.entry import REAL_DICE
from firmware_py.roster import roster
from firmware_py.runner.piles import Mismatch
from firmware_py.runner.play import Play
from firmware_py.screen.view import Title
from hw.keys import Key
from rules.npcs import SEAT_NPC, free_seats, same_or_fresh
from rules.sheet import Sheet
from rules.steps import Given, Pick
from rules.table import SEATS, Table
from rules.words import texts


def takes_newcomers(campaign: Campaign, play: Play) -> bool:
    """Whether someone can be seated for this play: before its roll, or while nothing has come after it."""
    if campaign.mid_play or play.game != campaign.game_name:
        return False
    history = campaign.runner.history
    stored = history.repairable(play.id)
    return not stored or play.forward or not (stored.pinned or history.after(stored))


def ask_for_other(
    campaign: Campaign, stack: PageStack, show: Callable[[Play], None], play: Play, state: FormState
) -> None:
    """Ask who is meant, seat them, and `show` the play's form again with their seat as its answer."""

    def carry_on(seat: int, is_new: bool) -> None:
        moved = _on_the_new_table(campaign, play)
        if moved is None:
            show(_begun_again(campaign, play))
            return
        show(moved)
        page = stack.top
        if isinstance(page, FormPage):
            page.state = state.carried_over(page.state, seat)
            page.news = Title(moved.table.name(seat), f" takes seat {seat}") if is_new else None

    taken = [slot.value for slot in state.form.slots[: state.cursor] if slot.is_seat]
    _Picker(campaign, stack, [seat for seat in SEATS if seat not in taken], carry_on).ask()


def _on_the_new_table(campaign: Campaign, play: Play) -> Play | None:
    """The play now that the seats have changed, or None if an earlier answer would mean something else."""
    if play.id:
        moved = campaign.runner.brought_forward(play)
        return None if moved is play else moved
    try:
        moved = campaign.runner.begin(play.game, play.action, play.answers)
    except Mismatch:
        return None
    asked = zip(play.run.asked, moved.run.asked, strict=True)
    same_lists = all(old == new for old, new in asked if isinstance(old, Pick))
    return moved if same_lists and moved.seated == play.seated else None


def _begun_again(campaign: Campaign, play: Play) -> Play:
    """The play without the answers that are not yet on record."""
    if play.id:
        return play.back_to(play.answers_recorded)
    given = [answer for answer in play.answers if answer[0] == Given.name]
    return campaign.runner.begin(play.game, play.action, given)


@dataclass(frozen=True)
class _Picker:
    """The lists from which someone is picked and given one of the `allowed` seats.

    `done` then gets the seat, and whether they have only now taken it.
    """

    campaign: Campaign
    stack: PageStack
    allowed: Sequence[int]
    done: Callable[[int, bool], None]

    def ask(self) -> None:
        """List whoever could be seated. This shows the names of unmet NPCs, so it waits to be asked for."""
        table, stack = self.campaign.table, self.stack
        everyone = sorted((each.with_secrets for each in table.characters()), key=lambda each: each.away)
        items = [
            self._item(sheet)
            for sheet in everyone
            if table.seat_of(sheet.holder) is None or _can_be_copied(sheet)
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
        """Call `then` with a free seat, the `wanted` one if possible. With none, ask which NPC makes way."""
        table = self.campaign.table
        free = [seat for seat in free_seats(table) if seat in self.allowed]
        if not free:
            seats = (seat for seat in self.allowed if not table.player(seat))
            items = {str(seat): Item(table.name(seat), partial(then, seat)) for seat in seats}
            self.stack.choose("In whose seat?" if items else "No seat is free", items)
        elif wanted is None:
            then(free[0])
        else:  # Players fill the seats from 1, which is at the end of this list.
            then(wanted if wanted in free else free[-1])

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
        """Seat whoever has this name, making them if it is new. Returns any refusal of the name."""
        table = self.campaign.table
        name = name or _stand_in_name(table)
        known = roster.named(table, name)
        if known is None:
            if refusal := roster.refusal(table, name):
                return refusal
            if player:
                self._find_seat(partial(self._new_player, name), wanted=1)
            else:
                self._find_seat(partial(self._seat_npc, {"name": name}))
            return None
        seat = table.seat_of(known.holder)
        if seat is None:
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

        items = {
            str(seat): Item(table.name(seat), partial(change, seat), "on" if seat in real else "")
            for seat in self.allowed
        }
        self.stack.choose("Real dice for whom?", items)


def _stand_in_name(table: Table) -> str:
    """The first of NPC A, NPC B and so on that is free. A number would be taken for a seat."""
    letters = ("".join(each) for length in count(1) for each in product(ascii_uppercase, repeat=length))
    return next(f"NPC {each}" for each in letters if not roster.named(table, f"NPC {each}"))


def _can_be_copied(sheet: Sheet) -> bool:
    return sheet.is_npc and not sheet.like
