"""Casting a spell, and setting the level at which the Rust rolls."""

from dataclasses import replace

from rules.fields import bonus_field
from rules.rustbelt import ledger, rollers, rolling
from rules.rustbelt.book.check import roll
from rules.rustbelt.book.magic import Stance, casting, magic
from rules.rustbelt.book.sides import Roller, Team
from rules.rustbelt.challenges import enter_challenge
from rules.rustbelt.fallout import fallout
from rules.rustbelt.table_sheet import MOST_RUST, RUST
from rules.rustbelt.wording import chances, results, sums
from rules.seating import enter_seat
from rules.steps import Fact, Fix, Gist, Number, Pick, Procedure, Ready, announce
from rules.table import GM, Table
from rules.words import Banner

_STANCES = (  # These are in the order of `Stance`.
    ("Neutral", "it stays out"),
    ("Helps", "adds to the roll"),
    ("Hinders", "adds to Challenge"),
    ("Runaway", "may take control"),
)
_LEVELS = range(MOST_RUST + 1)
_USUAL_LEVELS = _USUAL_DOWN_PAYMENTS = range(21)


def _enter_casting(table: Table, *, rust_rolls: bool) -> Procedure[tuple[Team, int, int, int]]:
    """Ask for the casters, the Challenge, the down-payment and the Rust level."""
    seat = yield from enter_seat(table, "who casts?")
    roller = yield from rollers.enter_roller(table, seat, "caster", prefer="Uncanny")
    team = yield from rollers.enter_allies(table, (roller,), "caster")
    sheet = table.sheet(seat)
    challenge, _ = yield from enter_challenge(table, sheet, sheet.read(ledger.LAST_MAGIC))
    ask = "Harm up front: 03 is 3" if rust_rolls else ""
    field = bonus_field("paid", "Down-payment", ask, _USUAL_DOWN_PAYMENTS)
    paid_down = yield replace(field, allowed=range(100), new_row=True, shows=chances.against(challenge))
    level = ledger.rust_level(table)
    if rust_rolls:
        level = yield Number("rust", "Rust level", level, _LEVELS, usual=_USUAL_LEVELS, fix=Fix.NUMBER)
    return team, challenge, paid_down, level


def play_magic(table: Table) -> Procedure[None]:
    picked = yield Pick("stance", "What does the Rust do?", _STANCES)
    stance = list(Stance)[picked]
    rust_rolls = stance is not Stance.NEUTRAL
    team, challenge, paid_down, level = yield from _enter_casting(table, rust_rolls=rust_rolls)
    verb = stance.replace("runaway", "runs away")
    rust_team = (Roller(GM, "The Rust", level, 0, f"{verb}  Level"),) if rust_rolls else ()
    if stance is Stance.HINDERS:
        yield chances.ready_for_check("Magic", team, challenge - paid_down, opposed=rust_team)
    else:
        title = "Magic" if rust_rolls else f"Rust level {level}"  # A neutral Rust has no field to show it.
        yield chances.ready_for_check(title, (*team, *rust_team), challenge - paid_down)

    yield from rolling.remember(table, [team])
    yield from table.sheet(team[0].seat).write(ledger.LAST_MAGIC, challenge)
    sides = yield from roll([team, rust_team] if rust_rolls else [team])
    caster = replace(sides[0], alone=True)  # The Rust is no rival, so the slip has no standings.
    rust = sides[1] if rust_rolls else None
    if rust:
        if level != ledger.rust_level(table):
            yield from table.own.set(RUST, "", level)
        yield Fact("rust", sums.on_paper(rust), {"stance": stance, "rust": rust.performance})
    attempt = casting(caster, challenge, stance, rust, paid_down)
    outcome, in_control = yield from magic(attempt, stance)
    whose_effect = None
    if outcome.goal:
        whose_effect = "rust" if in_control is False else "own"
    words = results.magic(attempt, outcome, in_control)
    yield from fallout(table, {caster: outcome}, words, paid_down, effect=whose_effect)


def set_rust(table: Table) -> Procedure[None]:
    level = yield Number("level", "Rust level", ledger.rust_level(table), _LEVELS, fix=Fix.NUMBER)
    yield Ready("The Rust", confirm="Set it")
    yield from table.own.set(RUST, "", level)
    yield Gist(result=str(level))
    yield from announce("rust level", (Banner(f"RUST LEVEL {level}"),), level=level)
