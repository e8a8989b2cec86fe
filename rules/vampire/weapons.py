"""The weapon that a blow is dealt with, and the blow that follows a test."""

from collections.abc import Sequence
from dataclasses import replace

from rules.fields import bonus_field
from rules.ledger import LedgerKey
from rules.seating import seat_field
from rules.sheet import Edits
from rules.steps import Procedure, Ready
from rules.table import Sheet, Table
from rules.vampire import ledger, trackers
from rules.vampire.book import Blow, Track, Weapon
from rules.vampire.trackers import severity
from rules.words import Row, Text

_LAST_WEAPON = LedgerKey[Sequence[int]]("weapon", (0, 1))  # Its rating, and its number in `ledger.HARMS`.


def enter(sheet: Sheet, prefix: str, *, again: bool = False) -> Procedure[Weapon]:
    """Ask for a weapon's rating and kind of damage. Only the same fight `again` keeps the rating."""
    rating, number = sheet.read(_LAST_WEAPON)
    field = bonus_field(f"{prefix} weapon", "Weapon", "Damage bonus, 0 for none")
    rating = yield replace(field, default=rating if again else 0, caption=sheet.name)
    number = yield trackers.harm_field(prefix, number, sheet.name, "deals what?")
    return Weapon(rating, ledger.HARMS[number])


def remember(sheet: Sheet, weapon: Weapon) -> Edits:
    numbers = {harm: number for number, harm in ledger.HARMS.items()}
    return sheet.write(_LAST_WEAPON, (weapon.rating, numbers[weapon.harm]))


def in_words(weapon: Weapon) -> str:
    track = "" if weapon.harm.track is Track.HEALTH else " Willpower"
    return f"{severity(weapon.harm)}{track} +{weapon.rating}"


def working(blow: Blow, *, tied: bool = False) -> str:
    """The sum that a blow's damage comes from, in words."""
    rating = blow.weapon.rating
    halved = "" if blow.weapon.harm.aggravated else f",  halved to {blow.points}"
    weapon = f" + weapon {rating} = {blow.margin + rating}" if rating else ""
    return f"{'Tie' if tied else 'Margin'} {blow.margin}{weapon}{halved}"


def strike(table: Table, hitter: int, margin: int) -> Procedure[None]:
    """Deal the margin of a test that was won, plus a weapon, as to someone who cannot defend."""
    attacker = table.sheet(hitter)
    seat = yield seat_field(taken=[hitter], caption="Damage to", ask="whom?")
    weapon = yield from enter(attacker, "")
    blow = Blow(margin, weapon)
    review = (Row(table.name(seat), f"takes {blow.points} {severity(weapon.harm)}"), Text(working(blow)))
    yield Ready("Damage", review=review, confirm="Mark it")
    yield from remember(attacker, weapon)
    yield from trackers.hurt(table, seat, weapon.harm, blow.points, working(blow))
