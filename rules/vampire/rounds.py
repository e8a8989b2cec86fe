"""A fight in Vampire, where everyone acts once a round, in any order. The book calls a round a turn."""

from collections.abc import Sequence
from typing import NamedTuple

from rules import fight, fight_menu
from rules.ledger import LedgerKey
from rules.seating import enter_party, seat_field, seat_names
from rules.steps import Button, Procedure, Sequel, announce
from rules.table import Table
from rules.vampire import book
from rules.words import Banner, Text, texts


class Rivalry(NamedTuple):
    """The conflict that was a character's last action in this fight."""

    action: str  # The id of the action that played it.
    foe: str  # The other side's holder.


_RIVALRY = LedgerKey[Rivalry | None]("rivalry", None, lambda stored: Rivalry(*stored))


def next_up(table: Table) -> Sequel | None:
    """The sequel for whoever is next to act: their last conflict if their foe can go on, or else a test."""
    now = fight.current(table)
    if now is None or now.next is None:
        return None
    sheet = table.sheet(now.next)
    if last := sheet.read(_RIVALRY):
        # A foe needs an action of their own to attack, but none to defend.
        able = now.to_act if last.action == "two-sided" else {*now.seats} - {*now.down}
        if table.seat_of(last.foe) in able:
            return Sequel(Button.ROLL, "Next", last.action, given=[sheet.holder, last.foe])
    return Sequel(Button.ROLL, "Next", "test", {"seat": now.next})


def dice_lost(table: Table, defender: int, attacker: int, size: int) -> int:
    """The dice that a defender loses for the opponents whom they met this round before this attacker."""
    now = fight.current(table)
    own, foe = table.holders_of((defender, attacker))
    opponents = [opponent for holder, opponent in now.faced if holder == own] if now else []
    in_order_met = list(dict.fromkeys((*opponents, foe)))
    return book.dice_lost(in_order_met.index(foe), size)


def act(
    table: Table,
    now: fight.Round | None,
    actors: Sequence[int],
    faced: Sequence[Sequence[int]] = (),
    action: str = "",
    sides: Sequence[int] = (),
) -> Procedure[None]:
    """Use up the actors' turns in the round that is `now`, if a fight is on, and print who is left.

    `faced` is as for `fight.act`. A conflict gives its `action` and its two `sides`, for `next_up` to repeat.
    """
    if now is None:
        return
    yield from fight.act(table, now, actors, faced)
    for seat in actors:
        foes = table.holders_of(each for each in sides if each != seat)
        yield from table.sheet(seat).write(_RIVALRY, Rivalry(action, foes[0]) if foes else None)
    yield fight_menu.who_is_left(table, now, actors)


def start(table: Table) -> Procedure[None]:
    """Start a fight, or else the next round of this one. A round in which nobody has acted starts over."""
    now = fight.current(table)
    seats = yield from enter_party(table, "Fight", now.seats if now else fight.everyone_able(table))
    if now is None:
        number = 1
        yield from table.erase_from_all(_RIVALRY)
    else:
        number = now.number + 1 if now.acted else now.number
    yield from fight.begin(table, dict.fromkeys(seats), number)
    order = texts(seat_names(table, seats), "Players declare, then the Storyteller.")
    yield from announce("turn", (Banner(f"ROUND {number}"), *order), to_act=seats)


def join(table: Table) -> Procedure[None]:
    if fight.current(table) is None:
        yield fight_menu.NO_FIGHT
        return
    seats = yield from enter_party(table, "Join", ())
    for seat in seats:
        yield from fight.join(table, seat)
    yield from announce("fight", (Banner("JOINED"), Text(seat_names(table, seats))), joined=seats)


def assist(table: Table) -> Procedure[None]:
    """Spend a character's action on helping another. What the help is worth is for the Storyteller to say."""
    seat = yield fight.actor_field(table, "Who assists?")
    other = yield seat_field("whom", taken=[seat], caption=table.name(seat), ask="assists whom?")
    yield from fight_menu.acts_with_no_roll(table, seat, f"assists {table.name(other)}")
