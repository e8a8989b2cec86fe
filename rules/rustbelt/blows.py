"""The damage that the winners of a conflict deal."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.fields import mostly_one_digit
from rules.rustbelt import harm, ledger, offers, pairings
from rules.rustbelt.book.sides import Roller, Team
from rules.rustbelt.harm import Booking
from rules.rustbelt.ledger import ATTRIBUTES, HARMS
from rules.rustbelt.offers import Extra
from rules.rustbelt.pairings import Contest
from rules.rustbelt.weapons import MOST_DAMAGE, WEAPONS, Weapon
from rules.steps import Button, Fix, Label, Listed, Mode, Number, Procedure, Ready, Who
from rules.table import Sheet, Table
from rules.words import Row, Text

Foes = Mapping[Roller, Team]  # It has those whom each winner may have hit.
_USUAL_DAMAGE = range(41)
_TOUGH = "Tough"
_NO_WEAPON = 0  # This key of the list is for damage that is typed.


class _Blow(NamedTuple):
    """`weapon` is the name of one on the sheet, or empty. `tough` is the score that it added, if it does."""

    kind: str
    amount: int
    weapon: str = ""
    tough: int | None = None


def offered(table: Table, foes: Foes, name: str, contest: Contest) -> list[Extra]:
    """For the `contest` that is kept under this `name`, which remembers each hitter's weapon."""

    def deal() -> Procedure[Sequence[Extra]]:
        if not (blows := (yield from _enter_blows(table, foes, contest))):
            return offered(table, foes, name, contest)
        used = {}
        for hitter, (blow, _) in blows.items():
            sheet = table.sheet(hitter.seat)
            yield from _remember(sheet, blow)
            used[sheet.holder] = blow.weapon
        yield from pairings.keep_weapons(table, name, contest, used)
        return (yield from harm.book(table, [_booking(blow, seat) for blow, seat in blows.values()]))

    return [Extra(offers.DAMAGE, deal)] if foes else []


def _booking(blow: _Blow, seat: int) -> Booking:
    working = "" if blow.tough is None else f"{blow.amount - blow.tough} + Tough {blow.tough} = {blow.amount}"
    return Booking(seat, blow.kind, blow.amount, weapon=blow.weapon, working=working)


def _remember(sheet: Sheet, blow: _Blow) -> Procedure[None]:
    """Typed damage is offered again. A weapon is no longer secret, and an NPC keeps a typed Tough."""
    if not blow.weapon:
        yield from sheet.write(ledger.WEAPON, (blow.kind, blow.amount))
        return
    yield from sheet.show(WEAPONS, blow.weapon)
    if blow.tough is not None:
        if sheet.is_npc and _TOUGH not in sheet.items(ATTRIBUTES):
            yield from sheet.set(ATTRIBUTES, _TOUGH, blow.tough)
        yield from sheet.show(ATTRIBUTES, _TOUGH)


def in_hand(sheet: Sheet, contest: Contest) -> str | None:
    """The weapon that they last used in this conflict, or else their only one."""
    weapons, last = sheet.items(WEAPONS), dict(contest.weapons).get(sheet.holder)
    if last in weapons:
        return last
    return next(iter(weapons)) if len(weapons) == 1 else None


def does(sheet: Sheet, weapon: Weapon) -> str:
    """What a weapon deals in these hands, as far as this view of the sheet knows."""
    if weapon.adds_tough and (tough := sheet.get(ATTRIBUTES, _TOUGH)) is not None:
        weapon = Weapon(weapon.damage + tough, kind=weapon.kind)
    return str(weapon)


def _enter_weapon(sheet: Sheet, key: str, caption: str, default: str | None) -> Procedure[_Blow | None]:
    """None if the damage is to be typed instead. The list gives no number that is still a secret."""
    weapons, known = sheet.with_secrets.values(WEAPONS), sheet.values(WEAPONS)
    names = dict(enumerate(weapons, 1))
    options: dict[int, Label] = {}
    for number, name in names.items():
        options[number] = (name, does(sheet, known[name])) if name in known else name
    lit = next((number for number, name in names.items() if name == default), 1)
    field = Listed(f"{key} weapon", "Weapon", lit, options | {_NO_WEAPON: "Type damage"}, fix=Fix.NUMBER)
    number = yield replace(field, new_row=True, caption=caption, ask="with?")
    if number == _NO_WEAPON:
        return None
    weapon = weapons[names[number]]
    if not weapon.adds_tough:
        return _Blow(weapon.kind, weapon.damage, names[number])
    if (tough := sheet.with_secrets.get(ATTRIBUTES, _TOUGH)) is None:
        unknown = Number(f"{key} tough", _TOUGH, None, range(100), usual=range(21), fix=Fix.NUMBER)
        tough = yield from mostly_one_digit(replace(unknown, ask=f"{sheet.name}'s Tough"))
    return _Blow(weapon.kind, weapon.damage + tough, names[number], tough)


def _enter_typed(sheet: Sheet, key: str, caption: str) -> Procedure[_Blow]:
    kind, amount = sheet.read(ledger.WEAPON)
    kind = HARMS[(yield Mode(f"{key} kind", Button.GIVE, ("Other kind",) * len(HARMS), HARMS.index(kind)))]
    field = Number(key, f"{kind} damage", amount, range(MOST_DAMAGE + 1), usual=_USUAL_DAMAGE, new_row=True)
    return _Blow(kind, (yield replace(field, fix=Fix.NUMBER, caption=caption, ask="How much? 0 for none")))


def _enter_blows(table: Table, foes: Foes, contest: Contest) -> Procedure[dict[Roller, tuple[_Blow, int]]]:
    """Each winner's blow, which is offered as it was last time, and the seat that it falls on."""
    blows, all_armed = {}, True
    for hitter, others in foes.items():
        sheet, key, seats = table.sheet(hitter.seat), f"blow {hitter.seat}", [each.seat for each in others]
        hits = f"{hitter.name} hits {others[0].name if len(others) == 1 else ''}".strip()
        blow, usual = None, in_hand(sheet, contest)
        if sheet.items(WEAPONS):
            blow = yield from _enter_weapon(sheet, key, hits, usual)
        blow = blow or (yield from _enter_typed(sheet, key, hits))
        all_armed = all_armed and usual is not None
        if blow.amount:
            whom = Who(f"{key} at", "Seat", None, seats, anyone=False)
            shows = (Text(f"It does {blow.amount} {blow.kind}."),)
            whom = replace(whom, caption=f"{hitter.name} hits", ask="whom?", shows=shows)
            blows[hitter] = blow, seats[0] if len(seats) == 1 else (yield whom)
    review = tuple(Row(table.name(seat), f"takes {blow.amount} {blow.kind}") for blow, seat in blows.values())
    # One blow at one foe is all in view in its list of weapons. More than that opens as a review.
    is_several = len(foes) > 1 or any(len(others) > 1 for others in foes.values())
    yield Ready(
        "Damage",
        review=review or (Text("Nobody is hurt."),),
        filled=all_armed and is_several,
        confirm="Deal it",
    )
    return blows
