"""Influence and Effects: making them, meeting them and ending them."""

from functools import partial

from rules.rustbelt import forms, ledger
from rules.rustbelt.actions.contests import roll_against, roll_sides
from rules.rustbelt.actions.fallout import fallout
from rules.rustbelt.book.check import check
from rules.rustbelt.book.influence import influence, obstacle, package
from rules.rustbelt.wording import chances, results
from rules.seating import seat_field
from rules.steps import Field, Procedure, Ready, announce
from rules.table import SEATS, Table
from rules.words import Banner, Row, Text, figures


def play_influence(table: Table) -> Procedure[None]:
    teams = yield from forms.enter_teams(table, ("Influencer", "Target"), more=False)
    by, seat = table.sheet(teams[0][0].seat), teams[1][0].seat
    tried = table.sheet(seat).read(ledger.TRIED_BY)
    reminder = (Row("Repeat: Advantage to target?", small=True),) if by.holder in tried else ()
    yield Ready("Influence", notes=reminder, review=(*chances.review(teams), *reminder))
    influencer, target = yield from roll_sides(table, teams)
    yield from table.sheet(seat).write(ledger.TRIED_BY, sorted({*tried, by.holder}))
    outcomes, value = yield from influence(influencer, target, partial(forms.enter_extra, "Influence"))
    words = results.conflict(outcomes)
    if value:
        yield from ledger.set_influence(table.sheet(seat), by.name, value)
        words = results.influence(outcomes, influencer, table.name(seat), value)
    yield from fallout(table, outcomes, words, influence=value)


def _pick_influence(table: Table, title: str) -> Procedure[tuple[int, str, int] | None]:
    """The target's seat, who exerts the Influence, and its value."""
    standing = [(seat, *each) for seat in SEATS for each in table.sheet(seat).read(ledger.INFLUENCES).items()]
    options = {(seat, by, value): (f"{table.name(seat)} by {by}", str(value)) for seat, by, value in standing}
    return forms.pick("influence", title, options, "Nobody is under Influence.")


def play_defiance(table: Table) -> Procedure[None]:
    if picked := (yield from _pick_influence(table, "Defy Influence")):
        seat, by, value = picked
        team = yield from forms.enter_team(table, seat)
        side = yield from roll_against(table, f"Defy {value}", team, value)
        outcome = yield from check(side, value)
        if outcome.goal:
            yield from ledger.set_influence(table.sheet(seat), by, 0)
        note = Text(f"The Influence of {by} {'ends' if outcome.goal else 'stands'}.")
        yield from fallout(table, {side: outcome}, results.lone(side, outcome, note, Challenge=value))


def end_influence(table: Table) -> Procedure[None]:
    if picked := (yield from _pick_influence(table, "End Influence")):
        seat, by, value = picked
        yield from ledger.set_influence(table.sheet(seat), by, 0)
        lines = (Banner(table.name(seat)), Text(f"Influence {value} ends."))
        yield from announce("influence", lines, seat=seat, value=0)


def set_influence(table: Table) -> Procedure[None]:
    seat = yield seat_field(caption="Target")
    by = yield Field("by", "By seat", None, tuple(each for each in SEATS if each != seat))
    value = yield Field("value", "Influence", None, range(1, 1000), caption=table.name(seat))
    yield Ready("Set Influence")
    yield from ledger.set_influence(table.sheet(seat), table.name(by), value)
    lines = (Banner(table.name(seat)), figures(Influence=value), Row(f"by {table.name(by)}"))
    yield from announce("influence", lines, seat=seat, value=value)


def play_package(table: Table) -> Procedure[None]:
    team = yield from forms.enter_checker(table)
    named = yield Field("value", "Effect", None, range(1, 100), correctable=True)
    side = yield from roll_against(table, "Package", team, named)
    outcome, value = yield from package(side, named)
    effect = (yield from ledger.keep_effect(table, table.sheet(side.seat), value)) if value else None
    words = results.lone(side, outcome, *([results.kept(effect)] if effect else []), Effect=named)
    yield from fallout(table, {side: outcome}, words, effect=value)


def play_obstacle(table: Table) -> Procedure[None]:
    team = yield from forms.enter_checker(table)
    yield Ready("Obstacle")
    [side] = yield from roll_sides(table, [team])
    outcome, value = yield from obstacle(side, partial(forms.enter_extra, "Effect"))
    effect = yield from ledger.keep_effect(table, table.sheet(side.seat), value)
    yield from fallout(table, {side: outcome}, results.obstacle(side, outcome.price, effect), effect=value)


def _pick_effect(table: Table, title: str) -> Procedure[ledger.Effect | None]:
    kept = {each: (f"E{each.number} {each.maker}", str(each.value)) for each in ledger.effects(table)}
    return forms.pick("effect", title, kept, "No Effect is kept.")


def play_meeting(table: Table) -> Procedure[None]:
    if effect := (yield from _pick_effect(table, "Meet an Effect")):
        team = yield from forms.enter_checker(table)
        side = yield from roll_against(table, f"Meet {effect.value}", team, effect.value)
        outcome = yield from check(side, effect.value)
        note = Text(f"against Effect {effect.number} of {effect.maker}")
        yield from fallout(table, {side: outcome}, results.lone(side, outcome, note, Effect=effect.value))


def discard_effect(table: Table) -> Procedure[None]:
    if effect := (yield from _pick_effect(table, "Discard an Effect")):
        yield from table.erase(ledger.effect_key(effect.number))
        lines = results.effect(effect, "is discarded.")
        yield from announce("effect", lines, number=effect.number, value=None)


def set_effect(table: Table) -> Procedure[None]:
    seat = yield seat_field(caption="Maker")
    value = yield Field("value", "Effect", None, range(1, 1000), caption=table.name(seat))
    yield Ready("Set an Effect")
    effect = yield from ledger.keep_effect(table, table.sheet(seat), value)
    lines = results.effect(effect, "is kept, with no roll.")
    yield from announce("effect", lines, number=effect.number, value=value)
