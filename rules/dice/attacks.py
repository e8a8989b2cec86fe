"""An attack: aiming it at a foe, whether it hits, and its damage."""

from collections.abc import Sequence
from dataclasses import replace

from rules import fight, wounds
from rules.counters import COUNTERS, HP, MAX_COUNT, Count
from rules.dice import book, plain, results, working
from rules.dice.book import Attack, Attempt, Reading, Roll, Target
from rules.dice.counting import offer_counters
from rules.dice.spelling import spell, spell_target, spell_to_wrap
from rules.dice.written import Saved, damage_roll
from rules.ledger import LedgerKey
from rules.seating import seat_field
from rules.steps import Button, Fact, Fix, FollowUp, Gist, Number, Offer, Procedure, Ready, Show, Tally
from rules.table import SEATS, Sheet, Table
from rules.words import Banner, Row, Text, texts

_LAST_FOE = LedgerKey[str | None]("last foe", None)
_DAMAGE = FollowUp("damage", Button.PUSH, "Damage", ask="A natural 20: which dice?", may_fall_away=True)
_DOUBLED = replace(_DAMAGE, name="doubled damage")
_VERDICTS = {True: "HIT", False: "MISS", None: ""}  # With no target, there is no verdict.


def last_foe(table: Table, seat: int) -> int | None:
    """The seat of whoever this seat last attacked, if that foe is still standing."""
    holder = table.sheet(seat).read(_LAST_FOE)
    foe = table.seat_of(holder) if holder else None
    is_out = foe is None or fight.is_down(table, foe) or table.sheet(foe).has(fight.FATE)
    return None if is_out else foe


def _state(table: Table, seat: int, off: str) -> str:
    """A word or two beside a foe's name. A player's hit points are left out, to leave room for names."""
    sheet = table.sheet(seat)
    if fight.is_down(table, seat):
        return wounds.DOWN
    name = wounds.counter_called(sheet, off)
    seen = wounds.as_seen(sheet, name) if name and sheet.is_npc else ""
    return sheet.read(fight.FATE) or seen.removeprefix(wounds.UNKNOWN)


def enter(table: Table, attempt: Attempt, value: Saved, default: int | None) -> Procedure[Attempt]:
    """Ask for the foe, and then for a bonus or, if the foe's armour is not known, for the total to reach."""
    off = value.off or HP
    others = [seat for seat in SEATS if seat != attempt.seat and table.character(seat)]
    notes = {seat: _state(table, seat, off) for seat in others}
    field = seat_field("foe", default, taken=[attempt.seat], ask="at whom?")
    foe = yield replace(field, label="Foe", new_row=False, notes=notes, listed=others)

    sheet = table.sheet(foe)
    armour = wounds.counter_called(sheet, value.against) if value.against else None
    damage = damage_roll(value.damage) if value.damage else None
    is_secret = bool(armour and sheet.is_secret(COUNTERS, armour))
    attempt = attempt._replace(attack=Attack(foe, value.against or "", is_secret, damage, off))
    if not armour:
        [typed] = yield from plain.enter_target([attempt])
        return typed
    bonus = yield Number(
        "bonus",
        "Bonus",
        0,
        range(-999, 1000),
        usual=range(-10, 11),
        fix=Fix.NUMBER,
        bonus=True,
        minus_last=True,
    )
    roll = replace(attempt.roll, modifier=attempt.roll.modifier + bonus)
    return attempt._replace(roll=roll, target=Target(sheet.with_secrets.values(COUNTERS)[armour].now))


def against(attempt: Attempt, attack: Attack) -> str:
    """What an attack must reach, in words, as far as the players may know."""
    if attempt.target is None:
        return ""
    if not attack.armour or attempt.target.under:
        return f"needs {spell_target(attempt.target)}"
    return f"{attack.armour} {'?' if attack.is_armour_secret else attempt.target.number}"


def _remember(table: Table, attempt: Attempt, attack: Attack) -> Procedure[None]:
    """Remember whom the roller attacked. An NPC who had no armour keeps the one that was typed for them."""
    foe = table.sheet(attack.foe)
    target = attempt.target
    yield from table.sheet(attempt.seat).write(_LAST_FOE, foe.holder)
    lacks_armour = foe.is_npc and attack.armour and not wounds.counter_called(foe, attack.armour)
    if lacks_armour and target and not target.under and target.number >= 0:
        yield from foe.set(COUNTERS, attack.armour, Count(target.number), shown=True)


def resolve(table: Table, attempt: Attempt, attack: Attack, readings: Sequence[Reading]) -> Procedure[None]:
    """Say whether an attack hits, and unless it misses offer its damage. With no target, players judge."""
    yield from _remember(table, attempt, attack)
    roll = attempt.roll
    foe = table.name(attack.foe)
    total = book.total(roll, readings)
    hits = book.succeeds(attempt, readings)
    verdict = _VERDICTS[hits]
    aim_printed = Text(",  ".join(filter(None, (f"At {foe}", against(attempt, attack)))))
    data = {"seat": attempt.seat, "roll": spell(roll), "total": total, "foe": attack.foe, "hit": hits}
    paper = (*working.on_paper(roll, readings), aim_printed, Banner(f"TOTAL {total}", verdict))
    yield Fact("outcome", paper, data, results.tallies(attempt, readings))
    yield Gist(f"{attempt.name} at {foe}", verdict.lower() or str(total))

    damage = None if hits is False else attack.damage
    natural = book.natural(readings)
    headline = verdict or f"TOTAL {total}"
    if natural:
        headline += f", NATURAL {natural}"
    aim_shown = Row(f"at {foe}", f"for {spell_to_wrap(damage)}" if damage else against(attempt, attack))
    dice_shown = working.on_screen(roll, readings, f"{attempt.name}, {attempt.title}")
    yield Show((Banner(headline), *dice_shown, aim_shown))
    if damage:
        dice = yield from _offer_damage(damage, is_critical=natural == 20)
        yield from _deal(table, attempt, attack, dice)


def _offer_damage(damage: Roll, *, is_critical: bool) -> Procedure[Roll]:
    """Offer the damage on the result, and return its dice. After a natural 20 they may be doubled."""
    if not (is_critical and damage.terms):
        yield Offer((_DAMAGE,))
        return damage
    doubled = book.doubled(damage)
    offered = (
        replace(_DOUBLED, line=("Doubled", spell(doubled))),
        replace(_DAMAGE, line=("Usual", spell(damage))),
    )
    picked = yield Offer(offered)
    return doubled if picked == _DOUBLED.name else damage


def _deal(table: Table, attempt: Attempt, attack: Attack, dice: Roll) -> Procedure[None]:
    """Throw the damage, and take it off the foe's counter if they have one."""
    [readings] = yield from results.throw([Attempt(attempt.seat, attempt.name, dice, title="damage")])
    amount = max(0, book.total(dice, readings))
    foe = table.sheet(attack.foe)
    counter = wounds.counter_called(foe, attack.off) or (yield from _enter_missing(foe, attack.off, amount))
    words = f"took {amount}"
    changed = []
    if counter:
        words = yield from wounds.deal(foe, counter, amount)
        changed.append(foe.address(COUNTERS, counter))
    row = Row(foe.name, words)
    data = {"seat": attack.foe, "roll": spell(dice), "total": amount}
    dealt = Tally("Damage dealt", attempt.name, amount)
    yield Fact("damage", (*working.on_paper(dice, readings), row), data, (dealt,))
    yield Gist(result=f"hit for {amount}")
    yield Show((Banner(f"DAMAGE {amount}"), *working.on_screen(dice, readings, attempt.title), row))
    yield from offer_counters(table, amount, changed)


def _enter_missing(foe: Sheet, name: str, amount: int) -> Procedure[str | None]:
    """Let the GM give an NPC the counter that they lack. Returns its name if the GM does."""
    if not foe.is_npc:
        return None
    field = Number("most", f"{name} in all", None, range(1, MAX_COUNT + 1), usual=range(1000), optional=True)
    most = yield replace(field, caption=foe.name, ask="The GM types it. It is kept.")
    yield Ready(
        f"Damage {amount}", prompt=texts(f"They have no {name} yet."), confirm="Keep it" if most else "Skip"
    )
    if most:
        yield from foe.set(COUNTERS, name, Count(most, most))
    return name if most else None
