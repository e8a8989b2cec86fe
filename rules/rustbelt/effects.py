"""Effects: making one by a roll or by hand, meeting it, and discarding it."""

from functools import partial

from rules.rustbelt import ledger, offers, rollers
from rules.rustbelt.book.check import check
from rules.rustbelt.book.influence import obstacle, package
from rules.rustbelt.challenges import against_effect, effect_option
from rules.rustbelt.fallout import fallout
from rules.rustbelt.lasting_values import VALUE_BY_HAND, enter_extra, offer_to_label, pick, roll_against
from rules.rustbelt.rolling import roll_sides
from rules.rustbelt.table_sheet import EFFECTS, Effect
from rules.rustbelt.wording import results
from rules.seating import enter_seat, seat_field
from rules.steps import Fix, Number, Procedure, Ready, Serial, announce
from rules.table import Table
from rules.words import Banner, Row, Text


def _keep(table: Table, seat: int, value: int) -> Procedure[tuple[Effect, offers.Offered]]:
    """Keep a new Effect that this seat has made. Returns the Effect, and the offer to label it."""
    number = yield Serial("effects")
    while number in ledger.effects(table):  # A table file has brought an Effect of that number.
        number = yield Serial("effects")
    effect = Effect(number, value, table.sheet(seat).holder)
    store = partial(table.own.set, EFFECTS, str(number))
    yield from store(effect)
    return effect, offer_to_label(f"Effect {number}", lambda words: store(effect._replace(label=words)))


def play_package(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, "who makes it?")
    team = yield from rollers.enter_team(table, seat)
    named = yield Number(
        "value", "Effect", None, range(1, 100), fix=Fix.NUMBER, ask="Name the Effect's value."
    )
    attempt = yield from roll_against(table, "Effect", team, named)
    outcome, value = yield from package(attempt)
    follow_ups = []
    if value:
        effect, labelling = yield from _keep(table, seat, value)
        follow_ups.append(labelling)
        kept = results.kept(effect)
        words = results.lone(attempt, outcome, kept, kept.text)
    else:
        words = results.lone(attempt, outcome)
    yield from fallout(table, {attempt.side: outcome}, words, follow_ups=follow_ups, effect=value)


def play_obstacle(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, "who sets it?")
    team = yield from rollers.enter_team(table, seat)
    yield Ready("Obstacle", notes=(Text("The roll becomes an Effect."),))
    [side] = yield from roll_sides(table, [team])
    outcome, value = yield from obstacle(side, partial(enter_extra, "Effect", "sets it"))
    effect, labelling = yield from _keep(table, seat, value)
    words = results.obstacle(side, outcome, effect)
    yield from fallout(table, {side: outcome}, words, follow_ups=[labelling], effect=value)


def _pick_effect(table: Table, title: str) -> Procedure[Effect | None]:
    """Ask for an Effect. Its key in the list is its own number."""
    options = {each: effect_option(table, each) for each in reversed(ledger.effects(table).values())}
    return pick("effect", title, options, "No Effect is kept.", tuple(each.number for each in options))


def play_meeting(table: Table) -> Procedure[None]:
    if effect := (yield from _pick_effect(table, "Meet which Effect?")):
        seat = yield from enter_seat(table, "who meets it?")
        team = yield from rollers.enter_team(table, seat)
        attempt = yield from roll_against(table, "Effect", team, effect.value, f"Effect {effect.number}, at")
        outcome = yield from check(attempt)
        note = Text(against_effect(table, effect))
        yield from fallout(table, {attempt.side: outcome}, results.lone(attempt, outcome, note))


def discard_effect(table: Table) -> Procedure[None]:
    if effect := (yield from _pick_effect(table, "Discard which Effect?")):
        yield from table.own.remove(EFFECTS, str(effect.number))
        lines = (Banner(f"EFFECT {effect.number} DISCARDED"), Row(*effect_option(table, effect)))
        yield from announce("effect", lines, number=effect.number, value=None)


def set_effect(table: Table) -> Procedure[None]:
    seat = yield seat_field(ask="made by whom?")
    value = yield VALUE_BY_HAND
    yield Ready("Effect", confirm="Keep it")
    effect, labelling = yield from _keep(table, seat, value)
    lines = (results.kept(effect), Text(f"by {table.name(seat)}, with no roll"))
    yield from announce("effect", lines, number=effect.number, value=value)
    yield from offers.offer([labelling])
