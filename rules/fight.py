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
DROPPED_AT = LedgerKey("dropped at", 0)  # This is the number of the play in which they last did so.


class Fight(NamedTuple):
    """Characters go by their holders."""

    round: int
    order: Sequence[Sequence[str | int | None]]  # Each is a holder, and any score that gave them their place.
    acted: Sequence[str] = ()
    faced: Sequence[Sequence[str]] = ()  # Each is a holder, and an opponent whom they have met this round.


FIGHTS = Things("fight", lambda stored: Fight(*stored))  # The table's sheet has one at most.


def _in_round(held: Held, number: int) -> Fight:
    """A round that the table has seen begin has begun, even if a void left the last one unfinished."""
    fight = Fight(*held.value)
    return Fight(number, fight.order) if fight.round < number else fight


@dataclass(frozen=True)
class Act(Edit):
    """These holders have had their turn in this round."""

    round: int
    actors: Sequence[str]
    faced: Sequence[Sequence[str]]

    def changed(self, held: Held) -> Held:
        number, order, acted, faced = _in_round(held, self.round)
        return held._replace(value=[number, order, [*acted, *self.actors], [*faced, *self.faced]])


@dataclass(frozen=True)
class Join(Edit):
    """This holder goes after all who scored as much. With no score, they keep any place or else go last."""

    round: int
    holder: str
    score: int | None

    def changed(self, held: Held) -> Held:
        number, order, acted, faced = _in_round(held, self.round)
        others = [each for each in order if each[0] != self.holder]
        if self.score is None:
            joined = order if others != order else [*order, [self.holder, None]]
        else:
            ahead = sum(isinstance(score, int) and score >= self.score for _, score in others)
            joined = [*others[:ahead], [self.holder, self.score], *others[ahead:]]
        return held._replace(value=[number, joined, list(acted), list(faced)])


@dataclass(frozen=True)
class Leave(Edit):
    holder: str

    def changed(self, held: Held) -> Held:
        number, order, *rest = held.value
        return held._replace(value=[number, [each for each in order if each[0] != self.holder], *rest])


@dataclass(frozen=True)
class Round:
    """The fight as it stands, among those who have a seat."""

    at: Address
    number: int
    seats: Sequence[int]  # These are in the order of their turns.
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
    """None if no fight is on. Once all who can act have done so, the next round has begun."""
    for name, fight in table.own.values(FIGHTS).items():
        if seats := table.seats_of(str(holder) for holder, _ in fight.order):
            at, down = table.own.address(FIGHTS, name), [seat for seat in seats if is_down(table, seat)]
            acted = table.seats_of(fight.acted)
            now = Round(at, fight.round, seats, down, acted, fight.faced, acted[-1] if acted else None)
            is_over = fight.acted and not now.to_act
            return replace(now, number=now.number + 1, acted=(), faced=()) if is_over else now
    return None


def corner(table: Table) -> str:
    return now.words if (now := current(table)) else ""


def everyone_able(table: Table) -> list[int]:
    """The named characters who could start a fight, NPCs too."""
    seated = (seat for seat in SEATS if table.character(seat))
    return [seat for seat in seated if not (is_down(table, seat) or table.sheet(seat).read(FATE) == "dead")]


def begin(table: Table, scores: Mapping[int, int | None], number: int = 1) -> Edits:
    """A new fight among these seats, in this order, in place of any that is on."""
    order = list(zip(table.holders_of(scores), scores.values(), strict=True))
    back_in = [edit for seat in scores for edit in _back_in(table, seat)]
    return [*end(table), *table.own.make(FIGHTS, Fight(number, order)), *back_in]


def end(table: Table) -> Edits:
    return table.remove_from_all(FIGHTS) if table.own.items(FIGHTS) else []


def _back_in(table: Table, seat: int) -> Edits:
    sheet = table.sheet(seat)
    return sheet.erase(FATE) if sheet.has(FATE) else []


def scores(table: Table) -> dict[str, int | None]:
    """What gave each member of the fight their place, by holder."""
    pairs = (pair for each in table.own.values(FIGHTS).values() for pair in each.order)
    return {str(holder): None if score is None else int(score) for holder, score in pairs}


def join(table: Table, seat: int, score: int | None = None) -> Edits:
    """They are back if they had dropped out, and have a turn in any fight that is on."""
    now = current(table)
    joining = [Join(now.at, now.number, table.sheet(seat).holder, score)] if now else []
    return [*_back_in(table, seat), *joining]


def drop(table: Table, seat: int, fate: str) -> Edits:
    """They have no more turns. An NPC gives up their seat, and keeps their sheet."""
    sheet, now = table.sheet(seat), current(table)
    edits = [*sheet.write(FATE, fate), *sheet.write(DROPPED_AT, table.play)]
    if now:
        edits.append(Leave(now.at, sheet.holder))
    return edits + table.sit(sheet, None) if sheet.is_npc else edits


def act(table: Table, now: Round, actors: Sequence[int], faced: Sequence[Sequence[int]] = ()) -> Edits:
    """The `actors` have had their turn. Each of `faced` is a seat, and that of an opponent whom it met.

    So has anyone who is down and is now passed over, so that healing them gives no second chance this round.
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
    """The seat that a roll starts with. In a fight it lists the order, with the next to act lit."""
    if (now := current(table)) is None:
        return seat_field(name, table.read(LAST_SEAT), ask=ask, legend=legend)
    notes = dict.fromkeys(now.acted, "done") | dict.fromkeys(now.down, DOWN)
    return replace(seat_field(name, now.next, ask=ask), notes=notes, listed=now.seats, due=now.words)
