"""The conflict turn, and who has yet to act in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.edits import Edit, Held
from rules.ledger import LedgerKey
from rules.seating import enter_party, enter_seat, seat_names
from rules.sheet import Edits
from rules.steps import Fact, Procedure, Ready, Show, announce
from rules.table import Table
from rules.vampire.book import Turn, new_turn
from rules.words import Banner, Text, texts

_TURN = LedgerKey[dict[str, Any]]("turn", {})  # It has a number, and lists of holders under these names.
_LISTS = ("party", "to act", "defended")


@dataclass(frozen=True)
class Act(Edit):
    """These holders act or defend in this turn, which has begun even if a void left the last unfinished."""

    number: int
    actors: Sequence[str]
    defenders: Sequence[str]

    def changed(self, held: Held) -> Held:
        turn = held.value
        if turn["number"] < self.number:
            turn = turn | {"number": self.number, "to act": turn["party"], "defended": []}
        to_act = [each for each in turn["to act"] if each not in self.actors]
        return held._replace(
            value=turn | {"to act": to_act, "defended": [*turn["defended"], *self.defenders]}
        )


def current(table: Table) -> Turn | None:
    """The turn, among those who have a seat now. If all who had yet to act have left, the next has begun."""
    stored = table.read(_TURN)
    party, to_act, defended = (table.seats_of(stored.get(name, ())) for name in _LISTS)
    return Turn(stored["number"], party, to_act, defended).after((), ()) if party else None


def _keep(table: Table, turn: Turn) -> Edits:
    lists = map(table.holders_of, (turn.party, turn.to_act, turn.defended))
    return table.write(_TURN, {"number": turn.number, **dict(zip(_LISTS, lists, strict=True))})


def corner(table: Table) -> str:
    return f"turn {turn.number}" if (turn := current(table)) else ""


def yet_to_act(table: Table) -> str:
    turn = current(table)
    return f"Turn {turn.number}, to act: {seat_names(table, turn.to_act)}" if turn else ""


def act(table: Table, actors: Sequence[int], defenders: Sequence[int] = ()) -> Procedure[None]:
    if before := current(table):
        after = before.after(actors, defenders)
        who = table.holders_of(actors), table.holders_of(defenders)
        yield Act(table.own.remembered_at(_TURN), before.number, *who)
        twice = [seat for seat in actors if seat in before.party and seat not in before.to_act]
        lines = texts(f"{seat_names(table, twice)} had acted already.") if twice else ()
        left = after.to_act if after.number == before.number else []
        next_turn = f"All have acted. Declare for turn {after.number}."
        lines += texts(f"Yet to act: {seat_names(table, left)}" if left else next_turn)
        yield Fact("turn", lines, {"to_act": left})


def start(table: Table) -> Procedure[None]:
    last = current(table)
    turn = new_turn(last, (yield from enter_party(table, "New turn", last.party if last else ())))
    yield from _keep(table, turn)
    order = texts(seat_names(table, turn.party), "Players declare, then the Storyteller.")
    yield from announce("turn", (Banner(f"TURN {turn.number}"), *order), to_act=turn.party)


def act_automatically(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, "Who acts?", legend=yet_to_act(table))
    yield Ready("Automatic", review=texts(f"{table.name(seat)} acts with no roll."), confirm="Note it")
    lines = (Banner(table.name(seat)), Text("succeeds with no roll."))
    yield Fact("automatic", lines, {"seat": seat})
    yield from act(table, [seat])
    yield Show((*lines, *texts(yet_to_act(table), small=True)))


def end_conflict(table: Table) -> Procedure[None]:
    if not table.has(_TURN):
        yield Show(texts("No turn is running."))
        return
    yield from table.erase(_TURN)
    yield from announce("turn", (Banner("CONFLICT OVER"),), to_act=[])
