"""The damage that the winners of a conflict deal."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.fields import enter_small_number
from rules.rustbelt import harm, ledger, offers, pairings
from rules.rustbelt.book.sides import Roller, Team
from rules.rustbelt.harm import Booking
from rules.rustbelt.ledger import ATTRIBUTES, HARMS
from rules.rustbelt.offers import Offered
from rules.rustbelt.pairings import KeptConflict
from rules.rustbelt.weapons import MOST_DAMAGE, WEAPONS, Weapon
from rules.steps import Button, Fix, Label, Listed, Mode, Number, Procedure, Ready, Who
from rules.table import Sheet, Table
from rules.words import Row, Text

Foes = Mapping[Roller, Team]  # Each winner, with those whom they may have hit.
_USUAL_DAMAGE = range(41)
_TOUGH = "Tough"
_NO_WEAPON = 0  # In the list of weapons, this key is for damage that is typed.


class _Blow(NamedTuple):
    kind: str
    amount: int
    weapon: str = ""  # Its name on the sheet. It is empty for damage that was typed.
    tough: int | None = None  # The part of the amount that came from Tough, if the weapon adds it.


def offered(table: Table, foes: Foes, name: str, conflict: KeptConflict) -> list[Offered]:
    """The offer to deal damage, if anyone may. The `conflict` is kept under this `name`."""

    def deal() -> Procedure[Sequence[Offered]]:
        blows = yield from _enter_blows(table, foes, conflict)
        if not blows:  # Nobody was hurt, so the offer stands.
            return offered(table, foes, name, conflict)
        used = {}
        for hitter, (blow, _) in blows.items():
            sheet = table.sheet(hitter.seat)
            yield from _remember(sheet, blow)
            used[sheet.holder] = blow.weapon
        yield from pairings.keep_weapons(table, name, conflict, used)
        return (yield from harm.take(table, [_booking(blow, seat) for blow, seat in blows.values()]))

    return [Offered(offers.DAMAGE, deal)] if foes else []


def _booking(blow: _Blow, seat: int) -> Booking:
    working = "" if blow.tough is None else f"{blow.amount - blow.tough} + Tough {blow.tough} = {blow.amount}"
    return Booking(seat, blow.kind, blow.amount, weapon=blow.weapon, working=working)


def _remember(sheet: Sheet, blow: _Blow) -> Procedure[None]:
    """Keep typed damage to offer again, or else reveal the weapon and Tough. An NPC keeps a typed Tough."""
    if not blow.weapon:
        yield from sheet.write(ledger.LAST_TYPED_DAMAGE, (blow.kind, blow.amount))
        return
    yield from sheet.show(WEAPONS, blow.weapon)
    if blow.tough is not None:
        if sheet.is_npc and _TOUGH not in sheet.items(ATTRIBUTES):
            yield from sheet.set(ATTRIBUTES, _TOUGH, blow.tough)
        yield from sheet.show(ATTRIBUTES, _TOUGH)


def in_hand(sheet: Sheet, conflict: KeptConflict) -> str | None:
    """The weapon that they last used in this conflict, or else their only one."""
    weapons = sheet.items(WEAPONS)
    last = dict(conflict.weapons).get(sheet.holder)
    if last in weapons:
        return last
    return next(iter(weapons)) if len(weapons) == 1 else None


def damage_in_words(sheet: Sheet, weapon: Weapon) -> str:
    """What a weapon deals in this character's hands. Their Tough is added in, unless it is a secret."""
    tough = sheet.get(ATTRIBUTES, _TOUGH)
    if weapon.adds_tough and tough is not None:
        weapon = Weapon(weapon.damage + tough, kind=weapon.kind)
    return str(weapon)


def _enter_weapon(sheet: Sheet, prefix: str, caption: str, default: str | None) -> Procedure[_Blow | None]:
    """Ask for a weapon from the sheet. Returns its blow, or None if the damage is to be typed instead.

    The list gives no number that is still a secret.
    """
    weapons, known = sheet.with_secrets.values(WEAPONS), sheet.values(WEAPONS)
    names = dict(enumerate(weapons, 1))
    options: dict[int, Label] = {}
    for number, name in names.items():
        options[number] = (name, damage_in_words(sheet, known[name])) if name in known else name
    lit = next((number for number, name in names.items() if name == default), 1)
    field = Listed(f"{prefix} weapon", "Weapon", lit, options | {_NO_WEAPON: "Type damage"}, fix=Fix.NUMBER)
    number = yield replace(field, new_row=True, caption=caption, ask="with?")
    if number == _NO_WEAPON:
        return None
    weapon = weapons[names[number]]
    if not weapon.adds_tough:
        return _Blow(weapon.kind, weapon.damage, names[number])
    tough = sheet.with_secrets.get(ATTRIBUTES, _TOUGH)
    if tough is None:
        unknown = Number(f"{prefix} tough", _TOUGH, None, range(100), usual=range(21), fix=Fix.NUMBER)
        tough = yield from enter_small_number(replace(unknown, ask=f"{sheet.name}'s Tough"))
    return _Blow(weapon.kind, weapon.damage + tough, names[number], tough)


def _enter_typed(sheet: Sheet, prefix: str, caption: str) -> Procedure[_Blow]:
    """Ask for an amount of damage. GIVE changes its kind."""
    kind, amount = sheet.read(ledger.LAST_TYPED_DAMAGE)
    mode = yield Mode(f"{prefix} kind", Button.GIVE, ("Other kind",) * len(HARMS), HARMS.index(kind))
    kind = HARMS[mode]
    field = Number(
        prefix, f"{kind} damage", amount, range(MOST_DAMAGE + 1), usual=_USUAL_DAMAGE, new_row=True
    )
    amount = yield replace(field, fix=Fix.NUMBER, caption=caption, ask="How much? 0 for none")
    return _Blow(kind, amount)


def _enter_blows(
    table: Table, foes: Foes, conflict: KeptConflict
) -> Procedure[dict[Roller, tuple[_Blow, int]]]:
    """Ask for each winner's blow, and the seat that it falls on. A blow of no damage is left out."""
    blows = {}
    all_armed = True
    for hitter, targets in foes.items():
        sheet = table.sheet(hitter.seat)
        prefix = f"blow {hitter.seat}"
        hits = f"{hitter.name} hits"
        caption = f"{hits} {targets[0].name}" if len(targets) == 1 else hits
        usual = in_hand(sheet, conflict)
        if usual is None:
            all_armed = False
        blow = None
        if sheet.items(WEAPONS):
            blow = yield from _enter_weapon(sheet, prefix, caption, usual)
        if blow is None:
            blow = yield from _enter_typed(sheet, prefix, caption)
        if blow.amount:
            seat = targets[0].seat
            if len(targets) > 1:
                field = Who(f"{prefix} at", "Seat", None, [each.seat for each in targets], anyone=False)
                shows = (Text(f"It does {blow.amount} {blow.kind}."),)
                seat = yield replace(field, caption=hits, ask="whom?", shows=shows)
            blows[hitter] = blow, seat
    review = tuple(Row(table.name(seat), f"takes {blow.amount} {blow.kind}") for blow, seat in blows.values())
    # One blow at one foe is all in view in its list of weapons. More than that opens as a review.
    is_several = len(foes) > 1 or any(len(targets) > 1 for targets in foes.values())
    yield Ready(
        "Damage",
        review=review or (Text("Nobody is hurt."),),
        filled=all_armed and is_several,
        confirm="Deal it",
    )
    return blows
