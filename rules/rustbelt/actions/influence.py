"""Influence and Effects: making them, meeting them and ending them."""

from dataclasses import replace
from functools import partial

from rules.rustbelt import ledger
from rules.rustbelt.actions.contests import roll_sides, roll_team
from rules.rustbelt.actions.fallout import fallout
from rules.rustbelt.book.check import check
from rules.rustbelt.book.influence import influence, obstacle, package
from rules.rustbelt.book.sides import Attempt, Team
from rules.rustbelt.forms import keeping, rollers
from rules.rustbelt.wording import chances, results, sheets
from rules.seating import enter_seat
from rules.steps import Procedure, Ready, announce
from rules.table import SEATS, Table
from rules.words import Banner, Lines, Row, Text, figures


def _attempt(table: Table, title: str, team: Team, challenge: int, against: str = "") -> Procedure[Attempt]:
    """End the form of a check against an Influence or an Effect, and roll."""
    prompt = (Text(f"Against {against} {challenge}", small=True),) if against else ()
    yield replace(chances.ready_for_check(title, team, challenge), prompt=prompt)
    return Attempt((yield from roll_team(table, team)), challenge)


def play_influence(table: Table) -> Procedure[None]:
    teams = yield from rollers.enter_teams(table, ("Influencer", "Target"), more=False)
    by, seat = table.sheet(teams[0][0].seat).holder, teams[1][0].seat
    tried = table.sheet(seat).read(ledger.TRIED_BY)
    reminder = [Text("Repeat: Advantage to target?", small=True)] if by in tried else []
    yield chances.ready_for_conflict("Influence", teams, *reminder)
    influencer, target = yield from roll_sides(table, teams)
    yield from table.sheet(seat).write(ledger.TRIED_BY, sorted({*tried, by}))
    outcomes, value = yield from influence(
        influencer, target, partial(rollers.enter_extra, "Influence", "wins")
    )
    words = results.conflict(outcomes)
    if value:
        yield from ledger.set_influence(table, seat, by, value)
        words = results.influence(outcomes, influencer, target, value)
    yield from fallout(table, outcomes, words, influence=value)


def _pick_influence(table: Table, title: str) -> Procedure[tuple[int, str, int] | None]:
    """The target's seat, the holder who exerts the Influence, and its value."""
    options = {
        (seat, by, value): (f"{table.name(seat)}, by {table.name_of(by)}", str(value))
        for seat in SEATS
        for by, value in table.sheet(seat).read(ledger.INFLUENCES).items()
    }
    return keeping.pick("influence", title, options, "Nobody is under Influence.")


def play_defiance(table: Table) -> Procedure[None]:
    if picked := (yield from _pick_influence(table, "Defy which Influence?")):
        seat, by, value = picked
        team = yield from rollers.enter_team(table, seat)
        attempt = yield from _attempt(table, "Defy", team, value, "Influence")
        outcome = yield from check(attempt)
        if outcome.goal:
            yield from ledger.set_influence(table, seat, by, 0)
        fate = "ends" if outcome.goal else "stands"
        note = Text(f"The Influence of {table.name_of(by)} {fate}.")
        words = results.lone(attempt, outcome, note, f"INFLUENCE {fate.upper()}")
        yield from fallout(table, {attempt.side: outcome}, words)


def end_influence(table: Table) -> Procedure[None]:
    if picked := (yield from _pick_influence(table, "End which Influence?")):
        seat, by, value = picked
        yield from ledger.set_influence(table, seat, by, 0)
        lines = (Banner(table.name(seat)), Text(f"Influence {value} ends."))
        yield from announce("influence", lines, seat=seat, value=0)


def set_influence(table: Table) -> Procedure[None]:
    seat, by, value = yield from keeping.enter_influence(table)
    yield from ledger.set_influence(table, seat, table.sheet(by).holder, value)
    lines = (Banner(table.name(seat)), figures(Influence=value), Row(f"by {table.name(by)}"))
    yield from announce("influence", lines, seat=seat, value=value)


def play_package(table: Table) -> Procedure[None]:
    team = yield from rollers.enter_team(table, (yield from enter_seat(table, "who makes it?")))
    attempt = yield from _attempt(table, "Effect", team, (yield rollers.effect_field()))
    outcome, value = yield from package(attempt)
    words = results.lone(attempt, outcome)
    if value:
        kept = results.kept((yield from ledger.keep_effect(table, table.sheet(team[0].seat), value)))
        words = results.lone(attempt, outcome, kept, kept.text)
    yield from fallout(table, {attempt.side: outcome}, words, effect=value)


def play_obstacle(table: Table) -> Procedure[None]:
    team = yield from rollers.enter_team(table, (yield from enter_seat(table, "who sets it?")))
    yield Ready("Obstacle", notes=(Text("The roll becomes an Effect."),))
    [side] = yield from roll_sides(table, [team])
    outcome, value = yield from obstacle(side, partial(rollers.enter_extra, "Effect", "sets it"))
    effect = yield from ledger.keep_effect(table, table.sheet(side.seat), value)
    yield from fallout(table, {side: outcome}, results.obstacle(side, outcome, effect), effect=value)


def _pick_effect(table: Table, title: str) -> Procedure[ledger.Effect | None]:
    """An Effect's key is its own number."""
    kept = {each: sheets.effect_listed(table, each) for each in ledger.effects(table)}
    return keeping.pick("effect", title, kept, "No Effect is kept.", tuple(each.number for each in kept))


def play_meeting(table: Table) -> Procedure[None]:
    if effect := (yield from _pick_effect(table, "Meet which Effect?")):
        team = yield from rollers.enter_team(table, (yield from enter_seat(table, "who meets it?")))
        attempt = yield from _attempt(
            table, "Effect", team, effect.value, f"Effect {effect.number}, of value"
        )
        outcome = yield from check(attempt)
        note = Text(sheets.against_effect(table, effect))
        yield from fallout(table, {attempt.side: outcome}, results.lone(attempt, outcome, note))


def _effect_lines(table: Table, effect: ledger.Effect, fate: str) -> Lines:
    return Banner(f"EFFECT {effect.number}"), Row(*sheets.effect_listed(table, effect)), Text(fate)


def discard_effect(table: Table) -> Procedure[None]:
    if effect := (yield from _pick_effect(table, "Discard which Effect?")):
        yield from table.erase(ledger.effect_key(effect.number))
        lines = _effect_lines(table, effect, "It is discarded.")
        yield from announce("effect", lines, number=effect.number, value=None)


def set_effect(table: Table) -> Procedure[None]:
    seat, value = yield from keeping.enter_effect()
    effect = yield from ledger.keep_effect(table, table.sheet(seat), value)
    lines = _effect_lines(table, effect, "It is kept, with no roll.")
    yield from announce("effect", lines, number=effect.number, value=value)
