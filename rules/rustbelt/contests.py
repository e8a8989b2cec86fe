"""Checks and magic, and the throw that every roll shares."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules import everyone
from rules.rustbelt import coping, harm, ledger, offers, rollers
from rules.rustbelt.book.check import check, roll, same_check
from rules.rustbelt.book.magic import Stance, casting, magic
from rules.rustbelt.book.sides import Attempt, Roller, Side, Team, ranked
from rules.rustbelt.challenges import enter_challenge
from rules.rustbelt.fallout import fallout
from rules.rustbelt.offers import Extra
from rules.rustbelt.table_sheet import RUST
from rules.rustbelt.wording import chances, play, results, sums
from rules.seating import again, enter_seat
from rules.steps import Branch, Button, Fact, Gist, Heading, Pick, Procedure, Ready, Show
from rules.table import GM, Table
from rules.words import Text

_STANCES = (
    ("Neutral", "it stays out"),
    ("Helps", "adds to the roll"),
    ("Hinders", "adds to Challenge"),
    ("Runaway", "may take control"),
)


def roll_team(table: Table, team: Team) -> Procedure[Side]:
    yield from ledger.remember(table, [team])
    return (yield from roll([team]))[0]


def roll_sides(table: Table, teams: Sequence[Team]) -> Procedure[list[Side]]:
    """Roll, and print where each side stands."""
    yield from ledger.remember(table, teams)
    sides = yield from roll(teams)
    yield play.standings(sides)
    if len(sides) == 2:
        yield Gist(" v ".join(side.name for side in sides))
    return sides


def _play_party_check(table: Table, seats: Sequence[int]) -> Procedure[None]:
    teams = yield from rollers.enter_everyone(table, seats)
    challenge, source = yield from enter_challenge(table, table.own, 10, lowest=0)
    against = Text(f"Challenge {challenge}  {source}".strip() if challenge else "For Performances alone")
    yield Ready(everyone.TITLE, review=(against, *chances.listing(teams)), always=True)
    yield Heading(everyone.TITLE)
    sides = yield from roll_sides(table, teams)
    yield Gist(f"{everyone.TITLE}, {teams[0][0].attribute_name}")
    if challenge:
        met = play.met(*(Attempt(side, challenge) for side in sides))
        yield Fact("challenge", (against,), {"challenge": challenge}, met)
        outcomes = yield from same_check(sides, challenge)
        failed = (
            side
            for side in sides
            if not outcomes[side].goal and side.team[0].attribute_name == coping.GRIZZLED
        )
        extras = [coping.after_failing(table, side.seat) for side in failed]
        yield from fallout(table, outcomes, results.conflict(outcomes, rivals=False), extras=extras)
    else:
        yield Show(tuple(map(sums.dice_row, ranked(sides))))


def play_check(table: Table) -> Procedure[None]:
    if party := (yield from everyone.party(table)):
        return (yield from _play_party_check(table, party))
    seat = yield from enter_seat(table, "Who rolls?", legend="# menu: conflicts, dice, sheets")
    sheet = table.sheet(seat)
    last = sheet.read(ledger.LAST_CHECK)  # It is offered even if the seat has been in a conflict since.
    begun = yield from rollers.begin_roller(table, seat, "side", last)
    may_cope = begun.roller.attribute_name == coping.GRIZZLED
    if may_cope and (yield Branch("cope", Button.GIVE, ("Cope", "Roll"))):
        return (yield from offers.offer((yield from coping.cope(table, seat, Heading("Coping")))))
    team = yield from rollers.enter_allies(
        table, ((yield from rollers.finish_roller(begun, "side", last)),), "side"
    )
    challenge, source = yield from enter_challenge(table, sheet, sheet.read(ledger.LAST_CHALLENGE), 0)
    team = yield from rollers.enter_allies(table, team, "late", against=challenge)
    ready = Ready("Check", notes=(Text("For a Performance alone"),))
    if challenge:
        ready = chances.ready_for_check("Check", team, challenge)
    yield replace(ready, again=again(sheet, ledger.LAST_CHALLENGE) if len(team) == 1 else "")
    side = yield from roll_team(table, team)
    yield from sheet.write(ledger.LAST_CHECK, ledger.remembered(table, team[0]))
    yield from sheet.write(ledger.LAST_CHALLENGE, challenge)
    if challenge:
        attempt = Attempt(side, challenge)
        outcome = yield from check(attempt)
        extras = []
        if not outcome.goal:  # The Danger is often harm.
            extras.append(Extra(offers.HARM, partial(harm.enter_harm, table, seat)))
        if may_cope and not outcome.goal:
            extras.append(coping.after_failing(table, seat))
        yield from fallout(
            table, {side: outcome}, results.lone(attempt, outcome, Text(source)), extras=extras
        )
    else:
        paper, screen = results.performance(side)
        yield Fact("performance", paper, {"seat": side.seat, "performance": side.performance})
        yield Show(screen)


def play_magic(table: Table) -> Procedure[None]:
    stance = list(Stance)[(yield Pick("stance", "What does the Rust do?", _STANCES))]
    rust_rolls, deed = stance is not Stance.NEUTRAL, stance.replace("runaway", "runs away")
    team, challenge, paid, level = yield from rollers.enter_casting(table, rust_rolls=rust_rolls)
    the_rust = (Roller(GM, "The Rust", level, 0, f"{deed}  Level"),) if rust_rolls else ()
    if stance is Stance.HINDERS:
        yield chances.ready_for_check("Magic", team, challenge - paid, opposed=the_rust)
    else:
        title = "Magic" if rust_rolls else f"Rust level {level}"  # A neutral Rust has no field to show it.
        yield chances.ready_for_check(title, (*team, *the_rust), challenge - paid)
    yield from ledger.remember(table, [team])
    yield from table.sheet(team[0].seat).write(ledger.LAST_MAGIC, challenge)
    caster, *rolled = yield from roll([team, the_rust] if rust_rolls else [team])
    caster, rust = replace(caster, alone=True), next(iter(rolled), None)
    if rust:
        if level != ledger.rust_level(table):
            yield from table.own.set(RUST, "", level)
        yield Fact("rust", sums.on_paper(rust), {"stance": stance, "rust": rust.performance})
    attempt = casting(caster, challenge, stance, rust, paid)
    outcome, in_control = yield from magic(attempt, stance)
    effect = ("rust" if in_control is False else "own") if outcome.goal else None
    words = results.magic(attempt, outcome, in_control)
    yield from fallout(table, {caster: outcome}, words, paid, effect=effect)
