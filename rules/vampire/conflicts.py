"""Playing a contest or a conflict, from its form to its last re-roll."""

from collections.abc import Mapping
from typing import NamedTuple

from rules import fight
from rules.odds import percent
from rules.seating import seat_field
from rules.steps import Button, Fact, Gist, Given, Procedure, Ready, Sequel, Withdraw
from rules.table import Table
from rules.vampire import odds, pools, rounds, weapons, willpower
from rules.vampire.book import Conflict, Pool, Weapon
from rules.vampire.conflict_results import settle
from rules.vampire.ledger import Mark
from rules.words import Line, Row, Text, texts


class Kind(NamedTuple):
    """A way for two sides to roll against each other."""

    action: str  # The id of the action that plays it.
    title: str
    roles: Mapping[str, str]  # Each side's role, with the question that asks for its seat.
    attackers: int  # How many of the sides can deal damage, counting from the first.


CONTEST = Kind("contest", "Contest", {"First": "Who acts?", "Second": "Against whom?"}, attackers=0)
ONE_SIDED = Kind(
    "one-sided", "Attack", {"Attacker": "Who attacks?", pools.DEFENDER: "Who defends?"}, attackers=1
)
TWO_SIDED = Kind("two-sided", "Both attack", {"First": "Who fights?", "Second": "Against whom?"}, attackers=2)


def _enter_sides(table: Table, kind: Kind) -> Procedure[tuple[list[Pool], list[Weapon], int]]:
    """Ask for both sides. Returns their pools, the attackers' weapons, and the dice that a defender loses."""
    rivals = yield Given()  # A sequel gives the two holders who fought the round before.
    sides: list[Pool] = []
    in_hand: list[Weapon] = []
    for index, (role, ask) in enumerate(kind.roles.items()):
        last_seat = table.seat_of(rivals[index]) if rivals else None
        if index == 0 and not rivals and fight.current(table):
            seat = yield fight.actor_field(table, ask, name=f"{role} seat")
        else:
            seat = yield seat_field(f"{role} seat", last_seat, taken=[each.seat for each in sides], ask=ask)
        sides.append((yield from pools.enter(table, seat, role)))
        if index < kind.attackers:
            in_hand.append((yield from weapons.enter(table.sheet(seat), role, again=seat == last_seat)))
    first, second = sides
    dice_lost = rounds.dice_lost(table, second.seat, first.seat, second.size) if kind is ONE_SIDED else 0
    chances = odds.conflict(first.size, second.size - dice_lost, wins_ties=kind is not TWO_SIDED)
    review: list[Line] = []
    for index, pool in enumerate(sides):
        less = f" - {dice_lost} for defending again" if dice_lost and pool is second else ""
        weapon = f",  {weapons.in_words(in_hand[index])}" if index < kind.attackers else ""
        review.append(Row(pool.name, f"{percent(chances[index])} to win"))
        review.append(Text(f"Pool {pool.size}{less},  Hunger {pool.hunger}{weapon}"))
        review += texts(pools.reminder(pool.impaired), small=True)
    yield Ready(kind.title, review=tuple(review), filled=bool(rivals))
    return sides, in_hand, dice_lost


def play_conflict(table: Table, kind: Kind) -> Procedure[None]:
    (first, second), in_hand, dice_lost = yield from _enter_sides(table, kind)
    seats = [first.seat, second.seat]
    defender = second.seat if kind is ONE_SIDED else None
    yield from pools.remember(table, [first, second], defender)
    for seat, weapon in zip(seats, in_hand, strict=False):
        yield from weapons.remember(table.sheet(seat), weapon)
    rolls = yield from pools.throw([first, second._replace(size=second.size - dice_lost)])
    if dice_lost:
        fewer = texts(f"Defending again: {dice_lost} {'die' if dice_lost == 1 else 'dice'} less")
        yield Fact("penalty", fewer, {"dice": dice_lost})
    may_reroll = willpower.who_may_reroll(table, rolls)
    yield Gist(f"{first.name} v {second.name}")
    now = fight.current(table)  # The round is read before the damage, which could end it by felling someone.
    conflict = Conflict(tuple(rolls), in_hand)
    damage = yield from settle(table, conflict, None)

    actors = [seat for seat in seats if seat != defender]  # A defence is no action.
    # Only an opponent who can deal damage counts against a character's later defences.
    faced = []
    if kind is TWO_SIDED:
        faced.append((first.seat, second.seat))
    if kind is not CONTEST:
        faced.append((second.seat, first.seat))
    yield from rounds.act(table, now, actors, faced, kind.action, seats)
    yield Sequel(Button.ROLL, "Fight on", kind.action, given=table.holders_of(seats))

    while may_reroll:
        index = yield from willpower.offer(rolls, may_reroll)
        may_reroll.remove(index)
        rolls[index] = yield from willpower.reroll(rolls[index])
        # The damage is settled afresh, on trackers that show only the Willpower spent.
        yield Withdraw([edit for edit in damage if isinstance(edit, Mark)])
        yield from willpower.pay(table, rolls[index].pool)
        earlier = conflict
        conflict = Conflict(tuple(rolls), in_hand)
        damage = yield from settle(table, conflict, earlier)
