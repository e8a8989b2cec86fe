"""Influence and Effects: making them, labelling them, meeting them and ending them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rules.rustbelt import ledger, offers, rollers
from rules.rustbelt.book.check import check
from rules.rustbelt.book.influence import influence, obstacle, package
from rules.rustbelt.book.sides import Attempt, Side, Team
from rules.rustbelt.challenges import against_effect, effect_listed, pick
from rules.rustbelt.contests import roll_sides, roll_team
from rules.rustbelt.fallout import fallout
from rules.rustbelt.ledger import Influence
from rules.rustbelt.offers import Extra
from rules.rustbelt.table_sheet import EFFECTS, Effect
from rules.rustbelt.wording import chances, results, sums
from rules.seating import enter_seat, seat_field
from rules.sheet import Edits
from rules.steps import Fact, Fix, Heading, Number, Procedure, Ready, Serial, Spell, announce
from rules.table import SEATS, Sheet, Table
from rules.words import Banner, Row, Text

EFFECT_VALUE = Number("value", "Effect", None, range(1, 100), fix=Fix.NUMBER, ask="Name the Effect's value.")
VALUE_BY_HAND = Number("value", "Value", None, range(1, 1000), fix=Fix.NUMBER)


def _enter_extra(what: str, verdict: str, side: Side, so_far: int) -> Procedure[int]:
    """Extra points on an Influence or an Effect. The `verdict` on the roll comes first."""
    extra: int = yield Number("extra", "Extra points, at 1 Price each", 0, range(100))
    worth = Text(f"{what} {sums.added([so_far, extra] if extra else [so_far])}")
    confirm = f"Push {extra}" if extra else "No extra"
    yield Ready(f"{sums.short_name(side)} {verdict}", prompt=(sums.dice_row(side), worth), confirm=confirm)
    if extra:
        yield Fact("extra", (Text(f"{side.name}:  PUSH  for {extra} extra"),), {"extra": extra})
    return extra


def _attempt(table: Table, title: str, team: Team, challenge: int, against: str = "") -> Procedure[Attempt]:
    """End the form of a check against an Influence or an Effect, and roll."""
    prompt = (Text(f"Against {against} {challenge}"),) if against else ()
    yield replace(chances.ready_for_check(title, team, challenge), prompt=prompt)
    return Attempt((yield from roll_team(table, team)), challenge)


def _labelling(what: str, labelled: Callable[[str], Edits]) -> Extra:
    def run() -> Procedure[Sequence[Extra]]:
        words = yield Spell("label", "What is it?")
        yield from labelled(words)
        yield from announce("label", (Text(f"{what}:  {words}"),), label=words)
        return ()

    return Extra(offers.LABEL, run)


def _exert(sheet: Sheet, by: str, value: int) -> Procedure[Extra]:
    """Returns the offer to label it."""
    name = sheet.new_item(ledger.INFLUENCES)
    yield from ledger.exert(sheet, name, Influence(by, value))
    what = f"The Influence over {sheet.name}"
    return _labelling(what, lambda words: ledger.exert(sheet, name, Influence(by, value, words)))


def _keep(table: Table, seat: int, value: int) -> Procedure[tuple[Effect, Extra]]:
    """Returns the Effect, and the offer to label it."""
    number = yield Serial("effects")
    while number in ledger.effects(table):  # A table file has brought one of that number.
        number = yield Serial("effects")
    effect, keep = (
        Effect(number, value, table.sheet(seat).holder),
        partial(table.own.set, EFFECTS, str(number)),
    )
    yield from keep(effect)
    return effect, _labelling(f"Effect {effect.number}", lambda words: keep(effect._replace(label=words)))


def play_influence(table: Table) -> Procedure[None]:
    teams = yield from rollers.enter_teams(table, ("Influencer", "Target"), more=False)
    by, sheet = table.sheet(teams[0][0].seat).holder, table.sheet(teams[1][0].seat)
    tried = sheet.with_secrets.values(ledger.TRIED_BY).values()
    reminder = [Text("Repeat: Advantage to target?", small=True)] if by in tried else []
    yield chances.ready_for_conflict("Influence", teams, *reminder)
    yield Heading("Influence")
    influencer, target = yield from roll_sides(table, teams)
    if by not in tried:
        yield from sheet.make(ledger.TRIED_BY, by)
    outcomes, value = yield from influence(influencer, target, partial(_enter_extra, "Influence", "wins"))
    words, labels = results.conflict(outcomes), []
    if value:
        labels.append((yield from _exert(sheet, by, value)))
        words = results.influence(outcomes, influencer, target, value)
    yield from fallout(table, outcomes, words, extras=labels, influence=value)


def _pick_influence(table: Table, title: str) -> Procedure[tuple[int, str, Influence] | None]:
    """The target's seat, the Influence's name on their sheet, and the Influence."""
    options = {
        (seat, name, it): (f"{table.name(seat)}, {it.label or 'by ' + table.name_of(it.by)}", str(it.value))
        for seat in SEATS
        for name, it in ledger.influences(table.sheet(seat)).items()
    }
    return pick("influence", title, options, "Nobody is under Influence.")


def play_defiance(table: Table) -> Procedure[None]:
    if picked := (yield from _pick_influence(table, "Defy which Influence?")):
        seat, name, (by, value, _) = picked
        team = yield from rollers.enter_team(table, seat)
        attempt = yield from _attempt(table, "Defy", team, value, "Influence")
        outcome = yield from check(attempt)
        if outcome.goal:
            yield from table.sheet(seat).remove(ledger.INFLUENCES, name)
        fate = "ends" if outcome.goal else "stands"
        note = Text(f"The Influence of {table.name_of(by)} {fate}.")
        words = results.lone(attempt, outcome, note, f"INFLUENCE {fate.upper()}")
        yield from fallout(table, {attempt.side: outcome}, words)


def end_influence(table: Table) -> Procedure[None]:
    if picked := (yield from _pick_influence(table, "End which Influence?")):
        seat, name, (_, value, _) = picked
        yield from table.sheet(seat).remove(ledger.INFLUENCES, name)
        lines = (Row(table.name(seat), f"Influence {value} ends"),)
        yield from announce("influence", lines, seat=seat, value=0)


def set_influence(table: Table) -> Procedure[None]:
    seat = yield seat_field(ask="over whom?")
    by = yield seat_field("by", taken=[seat], ask="by whom?")
    value = yield replace(VALUE_BY_HAND, shows=(Row(f"over {table.name(seat)}"),))
    yield Ready("Influence", confirm="Set it")
    label = yield from _exert(table.sheet(seat), table.sheet(by).holder, value)
    lines = (Banner(f"INFLUENCE {value}"), Row(f"over {table.name(seat)}", f"by {table.name(by)}"))
    yield from announce("influence", lines, seat=seat, value=value)
    yield from offers.offer([label])


def play_package(table: Table) -> Procedure[None]:
    team = yield from rollers.enter_team(table, (yield from enter_seat(table, "who makes it?")))
    attempt = yield from _attempt(table, "Effect", team, (yield EFFECT_VALUE))
    outcome, value = yield from package(attempt)
    words, labels = results.lone(attempt, outcome), []
    if value:
        effect, label = yield from _keep(table, team[0].seat, value)
        labels, kept = [label], results.kept(effect)
        words = results.lone(attempt, outcome, kept, kept.text)
    yield from fallout(table, {attempt.side: outcome}, words, extras=labels, effect=value)


def play_obstacle(table: Table) -> Procedure[None]:
    team = yield from rollers.enter_team(table, (yield from enter_seat(table, "who sets it?")))
    yield Ready("Obstacle", notes=(Text("The roll becomes an Effect."),))
    [side] = yield from roll_sides(table, [team])
    outcome, value = yield from obstacle(side, partial(_enter_extra, "Effect", "sets it"))
    effect, label = yield from _keep(table, side.seat, value)
    words = results.obstacle(side, outcome, effect)
    yield from fallout(table, {side: outcome}, words, extras=[label], effect=value)


def _pick_effect(table: Table, title: str) -> Procedure[Effect | None]:
    """An Effect's key is its own number."""
    kept = {each: effect_listed(table, each) for each in reversed(ledger.effects(table).values())}
    return pick("effect", title, kept, "No Effect is kept.", tuple(each.number for each in kept))


def play_meeting(table: Table) -> Procedure[None]:
    if effect := (yield from _pick_effect(table, "Meet which Effect?")):
        team = yield from rollers.enter_team(table, (yield from enter_seat(table, "who meets it?")))
        attempt = yield from _attempt(table, "Effect", team, effect.value, f"Effect {effect.number}, at")
        outcome = yield from check(attempt)
        note = Text(against_effect(table, effect))
        yield from fallout(table, {attempt.side: outcome}, results.lone(attempt, outcome, note))


def discard_effect(table: Table) -> Procedure[None]:
    if effect := (yield from _pick_effect(table, "Discard which Effect?")):
        yield from table.own.remove(EFFECTS, str(effect.number))
        lines = (Banner(f"EFFECT {effect.number} DISCARDED"), Row(*effect_listed(table, effect)))
        yield from announce("effect", lines, number=effect.number, value=None)


def set_effect(table: Table) -> Procedure[None]:
    seat = yield seat_field(ask="made by whom?")
    value = yield VALUE_BY_HAND
    yield Ready("Effect", confirm="Keep it")
    effect, label = yield from _keep(table, seat, value)
    lines = (results.kept(effect), Text(f"by {table.name(seat)}, with no roll"))
    yield from announce("effect", lines, number=effect.number, value=value)
    yield from offers.offer([label])
