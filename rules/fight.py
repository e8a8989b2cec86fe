"""A fight in which everyone has one turn a round: who is in it, who has acted, and who is next.

Only what was done is stored. Who is next is worked out from the table as it is, so it follows every wound,
change of seat and repair.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from rules.edits import Address, Edit, Held
from rules.groups import Things
from rules.ledger import LedgerKey
from rules.seating import LAST_SEAT, seat_field
from rules.sheet import Edits
from rules.steps import Who
from rules.table import SEATS, Table
from rules.wounds import DOWN

FATE = LedgerKey("fate", "")  # A character who has dropped out is "dead" or "fled", until they come back.
DROPPED_AT = LedgerKey("dropped at", 0)  # The number of the play in which they last dropped out.

Order = Sequence[tuple[str, int | None]]  # Each pair is a holder, and any score that gave them their place.


class Fight(NamedTuple):
    """A fight as it is stored, with characters named by their holders. JSON gives each pair as a list."""

    round: int
    order: Order
    acted: Sequence[str] = ()
    faced: Sequence[Sequence[str]] = ()  # Each is a holder, and an opponent whom they have met this round.


FIGHTS = Things("fight", lambda stored: Fight(*stored))  # The table's sheet has one at most.


def _in_round(held: Held, number: int) -> Fight:
    """The stored fight, moved on to round `number` if it is behind that.

    A round that the players have seen begin has begun, even if a void left the last one unfinished.
    """
    fight = Fight(*held.value)
    return Fight(number, fight.order) if fight.round < number else fight


def _without(order: Order, holder: str) -> Order:
    return [pair for pair in order if pair[0] != holder]


@dataclass(frozen=True)
class Act(Edit):
    """Note that these holders have had their turn in this round, and whom they `faced`."""

    round: int
    actors: Sequence[str]
    faced: Sequence[Sequence[str]]

    def changed(self, held: Held) -> Held:
        number, order, acted, faced = _in_round(held, self.round)
        return held._replace(value=[number, order, [*acted, *self.actors], [*faced, *self.faced]])


@dataclass(frozen=True)
class Join(Edit):
    """Put a holder in the order, after all who scored as much.

    With no score, they keep any place that they have, or else go last.
    """

    round: int
    holder: str
    score: int | None

    def changed(self, held: Held) -> Held:
        number, order, acted, faced = _in_round(held, self.round)
        others = _without(order, self.holder)
        newcomer = [self.holder, self.score]
        if self.score is not None:
            ahead = sum(score is not None and score >= self.score for _, score in others)
            joined = [*others[:ahead], newcomer, *others[ahead:]]
        elif others == order:
            joined = [*order, newcomer]
        else:
            joined = [*order]
        return held._replace(value=[number, joined, list(acted), list(faced)])


@dataclass(frozen=True)
class Leave(Edit):
    """Take a holder out of the order."""

    holder: str

    def changed(self, held: Held) -> Held:
        number, order, *rest = held.value
        return held._replace(value=[number, _without(order, self.holder), *rest])


@dataclass(frozen=True)
class Round:
    """The fight as it stands, among those who have a seat."""

    at: Address
    number: int
    seats: Sequence[int]  # In the order of their turns.
    down: Collection[int]
    acted: Collection[int]
    faced: Sequence[Sequence[str]]
    last_actor: int | None

    @property
    def to_act(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.acted and seat not in self.down]

    @property
    def next(self) -> int | None:
        return next(iter(self.to_act), None)

    @property
    def is_under_way(self) -> bool:
        return self.number > 1 or bool(self.acted)

    @property
    def words(self) -> str:
        return f"round {self.number}"


def is_down(table: Table, seat: int) -> bool:
    return table.is_down(table.sheet(seat))


def current(table: Table) -> Round | None:
    """The round that is being fought, or None with no fight on.

    Once all who can act have done so, it is the next round.
    """
    for name, fight in table.own.values(FIGHTS).items():
        seats = table.seats_of(holder for holder, _ in fight.order)
        if not seats:
            continue
        down = [seat for seat in seats if is_down(table, seat)]
        acted = table.seats_of(fight.acted)
        last_actor = acted[-1] if acted else None
        now = Round(table.own.address(FIGHTS, name), fight.round, seats, down, acted, fight.faced, last_actor)
        if fight.acted and not now.to_act:
            return replace(now, number=now.number + 1, acted=(), faced=())
        return now
    return None


def corner(table: Table) -> str:
    """The round, for the corner of a slip. It is empty with no fight on."""
    now = current(table)
    return now.words if now else ""


def everyone_able(table: Table) -> list[int]:
    """The named characters who could start a fight, NPCs too."""
    seated = (seat for seat in SEATS if table.character(seat))
    return [seat for seat in seated if not (is_down(table, seat) or table.sheet(seat).read(FATE) == "dead")]


def begin(table: Table, scores: Mapping[int, int | None], number: int = 1) -> Edits:
    """The edits that start a fight at round `number` among these seats, in this order. Any other one ends."""
    order = list(zip(table.holders_of(scores), scores.values(), strict=True))
    back_in = [edit for seat in scores for edit in _back_in(table, seat)]
    return [*end(table), *table.own.make(FIGHTS, Fight(number, order)), *back_in]


def end(table: Table) -> Edits:
    return table.remove_from_all(FIGHTS) if table.own.items(FIGHTS) else []


def _back_in(table: Table, seat: int) -> Edits:
    """The edits that bring back a character who had dropped out."""
    sheet = table.sheet(seat)
    return sheet.erase(FATE) if sheet.has(FATE) else []


def scores(table: Table) -> dict[str, int | None]:
    """What gave each member of the fight their place, by holder."""
    return dict(pair for fight in table.own.values(FIGHTS).values() for pair in fight.order)


def join(table: Table, seat: int, score: int | None = None) -> Edits:
    """The edits that give a seat a turn in any fight that is on, and bring it back if it had dropped out."""
    now = current(table)
    joining = [Join(now.at, now.number, table.sheet(seat).holder, score)] if now else []
    return [*_back_in(table, seat), *joining]


def drop(table: Table, seat: int, fate: str) -> Edits:
    """The edits that take a seat out of the fight. An NPC gives up their seat, and keeps their sheet."""
    sheet = table.sheet(seat)
    edits = [*sheet.write(FATE, fate), *sheet.write(DROPPED_AT, table.play)]
    if now := current(table):
        edits.append(Leave(now.at, sheet.holder))
    if sheet.is_npc:
        edits += table.sit(sheet, None)
    return edits


def act(table: Table, now: Round, actors: Sequence[int], faced: Sequence[Sequence[int]] = ()) -> Edits:
    """The edits that end the turn of the `actors`. Each pair in `faced` is a seat and its opponent's.

    Anyone who is down and is now passed over has had their turn too, so that healing them gives no second
    chance this round.
    """
    members = [seat for seat in actors if seat in now.seats]
    if not (members or faced):
        return []
    left = [seat for seat in now.to_act if seat not in members]
    gone_by = takewhile(lambda seat: seat not in left, now.seats)
    passed = [seat for seat in gone_by if seat in now.down and seat not in now.acted]
    pairs = [table.holders_of(each) for each in faced]
    return [Act(now.at, now.number, table.holders_of([*passed, *members]), pairs)]


def actor_field(table: Table, ask: str, legend: str = "", name: str = "seat") -> Who:
    """The field for the seat that rolls. In a fight it lists the order, with the next to act lit."""
    now = current(table)
    if now is None:
        return seat_field(name, table.read(LAST_SEAT), ask=ask, legend=legend)
    notes = dict.fromkeys(now.acted, "done") | dict.fromkeys(now.down, DOWN)
    return replace(seat_field(name, now.next, ask=ask), notes=notes, listed=now.seats, due=now.words)
