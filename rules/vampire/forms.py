"""What is typed in Vampire: pools, weapons, Rouse checks, the dice to re-roll, and trackers."""

from collections.abc import Sequence
from dataclasses import replace

from rules import everyone
from rules.fields import mostly_one_digit, often_right, pool_field
from rules.seating import enter_seat, seat_field
from rules.steps import Button, Digit, Fix, Listed, Number, Procedure
from rules.table import Sheet, Table
from rules.vampire import ledger
from rules.vampire.book import DIE, MAX_HUNGER, Harm, Pool, Roll, Track, Tracker, Weapon
from rules.vampire.wording import trackers, turns

_ROUSE_CHECKS = range(1, 6)
_HARM_WORDS = {digit: (trackers.severity(harm), harm.track.value) for digit, harm in ledger.HARMS.items()}
_HARMS = {digit: " ".join(words) for digit, words in _HARM_WORDS.items()}
_ROLES = {
    0: {"First": "Who acts?", "Second": "Against whom?"},
    1: {"Attacker": "Who attacks?", "Defender": "Who defends?"},
    2: {"First": "Who fights?", "Second": "Against whom?"},
}


def actor(table: Table, ask: str) -> Procedure[int]:
    return enter_seat(table, ask, legend=turns.yet_to_act(table))


def hunger(sheet: Sheet, key: str = "") -> Number:
    now, levels = ledger.hunger(sheet), range(MAX_HUNGER + 1)
    return Number(f"{key}hunger", "Hunger", now, levels, fix=Fix.FROM_SHEET, caption=sheet.name)


def difficulty(table: Table) -> Number:
    return Number("difficulty", "Difficulty", table.read(ledger.DIFFICULTY), usual=range(8), fix=Fix.NUMBER)


def _size(sheet: Sheet, key: str) -> Number:
    return pool_field(f"{key}pool", sheet.read(ledger.POOL), sheet.name, "All dice, Hunger included")


def pool(table: Table, seat: int, key: str = "") -> Procedure[Pool]:
    sheet = table.sheet(seat)
    size = yield from mostly_one_digit(_size(sheet, key))
    return Pool(seat, sheet.name, size, (yield often_right(hunger(sheet, key))))


def rouse(table: Table, seat: int) -> Procedure[tuple[Pool, int]]:
    """The dice of one check, and how many checks there are."""
    before = yield often_right(hunger(table.sheet(seat)))
    dice = yield Number("dice", "Dice per check", 1, (1, 2), fix=Fix.DICE, ask="Type 1, or 2 for a re-roll")
    checks = yield Number("checks", "Checks", 1, _ROUSE_CHECKS, fix=Fix.DICE, ask="How many Rouse checks?")
    return Pool(seat, table.name(seat), dice, before), checks


def _harm(key: str, default: int, name: str, ask: str) -> Procedure[Harm]:
    field = Listed(f"{key}harm", "Damage", default, _HARMS, fix=Fix.NUMBER, caption=name)
    return ledger.HARMS[(yield replace(field, ask=ask, words=_HARM_WORDS))]


def party_pools(table: Table, seats: Sequence[int]) -> Procedure[list[Pool]]:
    """Hunger is as the sheets have it."""
    sizes = yield from everyone.pools(table, seats, lambda seat: _size(table.sheet(seat), "party "))
    return [Pool(seat, table.name(seat), sizes[seat], ledger.hunger(table.sheet(seat))) for seat in seats]


def weapon(sheet: Sheet, key: str) -> Procedure[Weapon]:
    last = sheet.read(ledger.WEAPON)
    field = Number(f"{key} weapon", "Weapon", last.rating, usual=range(6), fix=Fix.NUMBER, caption=sheet.name)
    rating = yield often_right(field)
    return Weapon(rating, (yield from _harm(key, ledger.KINDS[last.harm], sheet.name, "deals what?")))


def sides(table: Table, armed: int, before: Sequence[str]) -> Procedure[tuple[list[Pool], list[Weapon]]]:
    """`before` has those who fought the round before, if there was one."""
    pools: list[Pool] = []
    weapons: list[Weapon] = []
    for place, (role, ask) in enumerate(_ROLES[armed].items()):
        taken, legend = [each.seat for each in pools], "" if pools else turns.yet_to_act(table)
        last = table.seat_of(before[place]) if before else None
        seat = yield seat_field(f"{role} seat", last, taken=taken, ask=ask, legend=legend)
        pools.append((yield from pool(table, seat, role)))
        if len(weapons) < armed:
            weapons.append((yield from weapon(table.sheet(seat), role)))
    return pools, weapons


def rerolls(roll: Roll) -> Procedure[list[int]]:
    """The player picks dice by their faces."""
    picked: list[int] = []
    while faces := tuple(roll.rerollable(picked)):
        ask = f"Press {min(faces) % DIE} for the {min(faces)}, and so on"
        face = yield Digit(f"face {len(picked)}", "Die", None, faces, optional=bool(picked), ask=ask)
        if face is None:
            break
        picked.append(face)
    return picked


def damage(sheet: Sheet) -> Procedure[tuple[Harm, int]]:
    harm = yield from _harm("", 1, sheet.name, "takes what?")
    label = "How much?" if harm.aggravated else "How much, before halving?"
    return harm, (yield Number("amount", label, None, range(100), usual=range(21), caption=sheet.name))


def _as_it_was(name: str, was: int, allowed: range, ask: str, caption: str) -> Number:
    """PUSH passes over it, so that whoever heals need not type the size again."""
    keep = ((Button.PUSH, f"Keep {was}", was),)
    return Number(name, name.capitalize(), was, allowed, caption=caption, ask=ask, buttons=keep)


def tracker(sheet: Sheet, track: Track) -> Procedure[Tracker]:
    marks, sizes = ledger.all_marks(sheet, track), range(1, ledger.MAX_BOXES + 1)
    boxes = yield _as_it_was("boxes", marks.boxes, sizes, "How many boxes in all?", sheet.name)
    was, ask = marks._replace(boxes=boxes).fitted, "How many are marked?"
    superficial = yield _as_it_was("superficial", was.superficial, range(boxes + 1), ask, sheet.name)
    room = boxes - superficial
    aggravated = yield _as_it_was("aggravated", min(was.aggravated, room), range(room + 1), ask, sheet.name)
    return Tracker(boxes, superficial, aggravated)
