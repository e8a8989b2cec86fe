"""Contests and conflicts, and the sum of their damage."""

from collections.abc import Sequence
from dataclasses import replace

from rules import fight
from rules.fields import bonus_field
from rules.ledger import LedgerKey
from rules.odds import percent
from rules.seating import seat_field
from rules.sheet import Edits
from rules.steps import (
    Button,
    Fact,
    Gist,
    Given,
    Procedure,
    Ready,
    Sequel,
    Show,
    Tally,
    Withdraw,
)
from rules.table import Sheet, Table
from rules.vampire import ledger, odds, pools, rounds, trackers
from rules.vampire.book import Blow, Conflict, Pool, Track, Tracker, Weapon
from rules.vampire.trackers import severity
from rules.words import Banner, Line, Lines, Row, Text, texts

# By how many sides can deal damage, these are the action's id, its title, and what each side is asked.
_KINDS = (
    ("contest", "Contest", {"First": "Who acts?", "Second": "Against whom?"}),
    ("one-sided", "Attack", {"Attacker": "Who attacks?", pools.DEFENDER: "Who defends?"}),
    ("two-sided", "Both attack", {"First": "Who fights?", "Second": "Against whom?"}),
)
_NEXT_ROUND = Sequel(Button.ROLL, "Fight on", "")
_WEAPON = LedgerKey[Sequence[int]]("weapon", (0, 1))  # It is a rating, and a key of `ledger.HARMS`.


def _enter_weapon(sheet: Sheet, key: str, *, again: bool = False) -> Procedure[Weapon]:
    """Its rating is kept only for the same fight `again`."""
    rating, kind = sheet.read(_WEAPON)
    field = bonus_field(f"{key} weapon", "Weapon", "Damage bonus, 0 for none")
    rating = yield replace(field, default=rating if again else 0, caption=sheet.name)
    return Weapon(rating, ledger.HARMS[(yield trackers.harm_field(key, kind, sheet.name, "deals what?"))])


def _keep_weapon(sheet: Sheet, weapon: Weapon) -> Edits:
    kinds = {harm: kind for kind, harm in ledger.HARMS.items()}
    return sheet.write(_WEAPON, (weapon.rating, kinds[weapon.harm]))


def _described(weapon: Weapon) -> str:
    kind = (
        severity(weapon.harm) if weapon.harm.track is Track.HEALTH else f"{severity(weapon.harm)} Willpower"
    )
    return f"{kind} +{weapon.rating}"


def strike(table: Table, hitter: int, margin: int) -> Procedure[None]:
    """A test that is won deals its margin and the weapon, as an attack on someone who cannot defend does."""
    attacker = table.sheet(hitter)
    seat = yield seat_field(taken=[hitter], caption="Damage to", ask="whom?")
    blow = Blow(margin, (yield from _enter_weapon(attacker, "")))
    review = (Row(table.name(seat), f"takes {blow.points} {severity(blow.weapon.harm)}"), Text(_sum(blow)))
    yield Ready("Damage", review=review, confirm="Mark it")
    yield from _keep_weapon(attacker, blow.weapon)
    yield from trackers.hurt(table, seat, blow.weapon.harm, blow.points, _sum(blow))


def _enter_sides(table: Table, armed: int) -> Procedure[tuple[list[Pool], list[Weapon], int]]:
    """The pools, the weapons, and how many dice the second side has lost by defending."""
    rivals = (yield Given()) or ()  # They fought the round before, if there was one.
    _, title, roles = _KINDS[armed]
    sides: list[Pool] = []
    weapons: list[Weapon] = []
    for place, (role, ask) in enumerate(roles.items()):
        last = table.seat_of(rivals[place]) if rivals else None
        field = seat_field(f"{role} seat", last, taken=[each.seat for each in sides], ask=ask)
        if not (sides or rivals) and fight.current(table):
            field = fight.actor_field(table, ask, name=field.name)
        seat = yield field
        sides.append((yield from pools.enter(table, seat, role)))
        if place < armed:
            weapons.append((yield from _enter_weapon(table.sheet(seat), role, again=seat == last)))
    first, second = sides
    lost = rounds.dice_lost(table, second.seat, first.seat, second.size) if armed == 1 else 0
    review: list[Line] = []
    for place, chance in enumerate(odds.conflict(first.size, second.size - lost, wins_ties=armed < 2)):
        pool = sides[place]
        size = f"{pool.size} - {lost} for defending again" if place and lost else pool.size
        weapon = f",  {_described(weapons[place])}" if place < armed else ""
        review.append(Row(pool.name, f"{percent(chance)} to win"))
        review.append(Text(f"Pool {size},  Hunger {pool.hunger}{weapon}"))
        review += texts(pools.reminder(pool.impaired), small=True)
    yield Ready(title, review=tuple(review), filled=bool(rivals))
    return sides, weapons, lost


def conflict(table: Table, armed: int) -> Procedure[None]:
    """`armed` is how many sides can deal damage: none in a plain contest, the attacker alone, or both."""
    (first, second), weapons, lost = yield from _enter_sides(table, armed)
    seats = [first.seat, second.seat]
    yield from pools.remember(table, [first, second], second.seat if armed == 1 else None)
    for seat, weapon in zip(seats, weapons, strict=False):
        yield from _keep_weapon(table.sheet(seat), weapon)
    rolls = yield from pools.throw([first, second._replace(size=second.size - lost)])
    if lost:
        fewer = texts(f"Defending again: {lost} {'die' if lost == 1 else 'dice'} less")
        yield Fact("penalty", fewer, {"dice": lost})
    may_reroll = [place for place in (0, 1) if pools.can_reroll(table, rolls[place])]
    yield Gist(f"{first.name} v {second.name}")
    settled, now = Conflict(tuple(rolls), weapons), fight.current(table)
    damage = yield from _settle(table, settled, None)
    # A defence is no action. Only where damage can be dealt does an opponent count against later defences.
    actors, faced = [(seats, ()), (seats[:1], [seats[::-1]]), (seats, [seats, seats[::-1]])][armed]
    yield from rounds.act(table, now, actors, faced, (_KINDS[armed][0], seats))
    yield replace(_NEXT_ROUND, action=_KINDS[armed][0], given=table.holders_of(seats))

    while may_reroll:
        may_reroll.remove(place := (yield from pools.offer_willpower(rolls, may_reroll)))
        rolls[place] = yield from pools.reroll(rolls[place])
        # The damage is settled afresh, on trackers that show only the Willpower spent.
        yield Withdraw([edit for edit in damage if isinstance(edit, ledger.Mark)])
        yield from pools.pay_willpower(table, rolls[place].pool)
        earlier, settled = settled, Conflict(tuple(rolls), weapons)
        damage = yield from _settle(table, settled, earlier)


def _settle(table: Table, conflict: Conflict, earlier: Conflict | None) -> Procedure[Edits]:
    """Mark the damage, tell it all, and return its edits. Any `earlier` damage has been withdrawn."""
    rolls, won, damage = conflict.rolls, conflict.winner, Edits()
    successes, taken = [roll.successes for roll in rolls], [conflict.taken(0), conflict.taken(1)]
    undoes = earlier and (earlier.taken(0) or earlier.taken(1))
    lines: list[Line] = [Text("The damage above is undone.")] if undoes else []
    for roll in rolls:
        lines += [Row(roll.pool.name, f"Successes {roll.successes}"), *pools.pairs_counted(roll)]
    name, verb = ("A TIE", "") if won is None else (rolls[won].pool.name, "WINS")
    lines.append(Banner(name, verb))
    # What befell anyone comes before the dice, so that it is on the first screen.
    shown: list[Line] = [Row(name, f"{verb} {max(successes)} to {min(successes)}".strip(), bold=True)]
    if won is not None and max(successes) == min(successes):
        shown = [Row(name, "WINS THE TIE", bold=True)]
        lines.append(Text(f"A tie goes to the {'attacker' if conflict.weapons else 'one who acts'}."))
    for place, roll in enumerate(rolls):
        sheet, name = table.sheet(roll.pool.seat), roll.pool.name
        striking = pools.STRIKING.get(conflict.result(place), "")
        lines += texts(striking and f"{name}:  {striking}")
        shown += texts(striking and f"{name}:  {striking.removesuffix(' WIN')}")
        if (blow := conflict.blow(1 - place)) and blow.points:
            harm = blow.weapon.harm
            edits = ledger.mark(sheet, harm, blow.points)
            yield from edits
            damage += edits
            marked = ledger.tracker(sheet.with_secrets, harm.track)
            lines += texts(_sum(blow, tied=won is None), f"{name} takes  {blow.points} {severity(harm)}")
            lines += trackers.drawn(harm.track, marked)
            shown += _befell(name, blow, marked)
    data = {"successes": successes, "winner": None if won is None else won + 1, "taken": taken}
    counted = (*pools.undone(_tallies(earlier) if earlier else ()), *_tallies(conflict))
    yield Fact("outcome", tuple(lines), data, counted)
    yield Show((*shown, *map(pools.dice_row, rolls)))
    return damage


def _befell(name: str, blow: Blow, tracker: Tracker) -> Lines:
    harm = blow.weapon.harm
    halved = "" if harm.aggravated else f"{blow.margin + blow.weapon.rating}, halved"
    left = f"{harm.track} {tracker.empty} of {tracker.boxes}"
    if tracker.impaired:
        left = trackers.FALLEN if trackers.fallen(harm.track, tracker) else f"{harm.track} IMPAIRED"
    return Row(name, f"takes {blow.points} {severity(harm)}"), Row(halved, left)


def _sum(blow: Blow, *, tied: bool = False) -> str:
    rating = blow.weapon.rating
    halved = "" if blow.weapon.harm.aggravated else f",  halved to {blow.points}"
    weapon = f" + weapon {rating} = {blow.margin + rating}" if rating else ""
    return f"{'Tie' if tied else 'Margin'} {blow.margin}{weapon}{halved}"


def _tallies(conflict: Conflict) -> list[Tally]:
    found: list[Tally] = []
    for place, roll in enumerate(conflict.rolls):
        found += pools.tallies(roll, conflict.result(place))
        if blow := conflict.blow(1 - place):
            found.append(trackers.damage_tally(roll.pool.name, blow.weapon.harm, blow.points))
    return found
