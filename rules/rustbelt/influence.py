"""Influence: winning it, defying it, and setting or ending it with no roll."""

from dataclasses import replace
from functools import partial

from rules.rustbelt import ledger, offers, rollers
from rules.rustbelt.book.check import check
from rules.rustbelt.book.influence import influence
from rules.rustbelt.fallout import fallout
from rules.rustbelt.lasting_values import VALUE_BY_HAND, enter_extra, offer_to_label, pick, roll_against
from rules.rustbelt.ledger import Influence
from rules.rustbelt.rolling import roll_sides
from rules.rustbelt.wording import chances, results
from rules.seating import seat_field
from rules.steps import Heading, Procedure, Ready, announce
from rules.table import SEATS, Sheet, Table
from rules.words import Banner, Row, Text


def _exert(target: Sheet, by: str, value: int) -> Procedure[offers.Offered]:
    """Put the target under the Influence of this holder. Returns the offer to label the Influence."""
    name = target.new_item(ledger.INFLUENCES)
    yield from ledger.exert(target, name, Influence(by, value))
    what = f"The Influence over {target.name}"
    return offer_to_label(what, lambda words: ledger.exert(target, name, Influence(by, value, words)))


def play_influence(table: Table) -> Procedure[None]:
    teams = yield from rollers.enter_teams(table, ("Influencer", "Target"), more=False)
    by = table.sheet(teams[0][0].seat).holder
    target_sheet = table.sheet(teams[1][0].seat)
    has_tried = by in target_sheet.with_secrets.values(ledger.TRIED_BY).values()
    reminder = [Text("Repeat: Advantage to target?", small=True)] if has_tried else []
    yield chances.ready_for_conflict("Influence", teams, *reminder)

    yield Heading("Influence")
    influencer, target = yield from roll_sides(table, teams)
    if not has_tried:
        yield from target_sheet.make(ledger.TRIED_BY, by)
    outcomes, value = yield from influence(influencer, target, partial(enter_extra, "Influence", "wins"))
    follow_ups = []
    if value:
        follow_ups.append((yield from _exert(target_sheet, by, value)))
        words = results.influence(outcomes, influencer, target, value)
    else:
        words = results.conflict(outcomes)
    yield from fallout(table, outcomes, words, follow_ups=follow_ups, influence=value)


def _pick_influence(table: Table, title: str) -> Procedure[tuple[int, str, Influence] | None]:
    """Ask for an Influence. Returns the target's seat, its name on their sheet, and the Influence itself."""
    options = {}
    for seat in SEATS:
        for name, exerted in ledger.influences(table.sheet(seat)).items():
            label = exerted.label or f"by {table.name_of(exerted.by)}"
            options[seat, name, exerted] = f"{table.name(seat)}, {label}", str(exerted.value)
    return pick("influence", title, options, "Nobody is under Influence.")


def play_defiance(table: Table) -> Procedure[None]:
    if picked := (yield from _pick_influence(table, "Defy which Influence?")):
        seat, name, defied = picked
        team = yield from rollers.enter_team(table, seat)
        attempt = yield from roll_against(table, "Defy", team, defied.value, "Influence")
        outcome = yield from check(attempt)
        if outcome.goal:
            yield from table.sheet(seat).remove(ledger.INFLUENCES, name)
        fate = "ends" if outcome.goal else "stands"
        note = Text(f"The Influence of {table.name_of(defied.by)} {fate}.")
        words = results.lone(attempt, outcome, note, f"INFLUENCE {fate.upper()}")
        yield from fallout(table, {attempt.side: outcome}, words)


def end_influence(table: Table) -> Procedure[None]:
    if picked := (yield from _pick_influence(table, "End which Influence?")):
        seat, name, ended = picked
        yield from table.sheet(seat).remove(ledger.INFLUENCES, name)
        lines = (Row(table.name(seat), f"Influence {ended.value} ends"),)
        yield from announce("influence", lines, seat=seat, value=0)


def set_influence(table: Table) -> Procedure[None]:
    seat = yield seat_field(ask="over whom?")
    by = yield seat_field("by", taken=[seat], ask="by whom?")
    value = yield replace(VALUE_BY_HAND, shows=(Row(f"over {table.name(seat)}"),))
    yield Ready("Influence", confirm="Set it")
    labelling = yield from _exert(table.sheet(seat), table.sheet(by).holder, value)
    lines = (Banner(f"INFLUENCE {value}"), Row(f"over {table.name(seat)}", f"by {table.name(by)}"))
    yield from announce("influence", lines, seat=seat, value=value)
    yield from offers.offer([labelling])
