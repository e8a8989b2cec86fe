"""Actions, defenses and checks against surprise, and the [+] that an action earns."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from rules import everyone
from rules.astro_inferno import book, odds, troubles, verses
from rules.astro_inferno.book import DIE, Check
from rules.astro_inferno.ledger import GOALS, PLUS, TO_ACT, VERSE, GainAction
from rules.edits import Remove
from rules.odds import percent
from rules.seating import LAST_SEAT, again, enter_seat
from rules.steps import (
    Button,
    Fact,
    Fix,
    FollowUp,
    Hand,
    Number,
    Offer,
    Pick,
    Procedure,
    Ready,
    Serial,
    Show,
    Tally,
    Throw,
)
from rules.table import Sheet, Table
from rules.words import Banner, Dice, Lines, Row, Text, texts

BEST = "Most [+]"
_WHO = {"action": "Who acts?", "defense": "Who defends?", "surprise": "Who checks?"}
_GOAL = Number("goal", "Goal", None, range(1, 40), usual=range(1, 26), fix=Fix.NUMBER)
_MODIFIER = Number(
    "modifier", "Modifier", 0, range(-9, 10), fix=Fix.NUMBER, ask="Minus is harder", bonus=True
)
_HARMS = {"none": "UNHARMED", "aspect": "NEGATIVE ASPECT"}
_USES = {book.EXTRA_ACTION: "An extra action", book.ASPECT: "An aspect", book.TRUTH: "A truth"}


def action(table: Table) -> Procedure[None]:
    rolled, notes = (yield from _roll(table, "action")), {}
    for seat, check in rolled.items():
        sheet = table.sheet(seat)
        # In a verse [+] is kept until its end, and otherwise only until the character's next action.
        if not table.has(TO_ACT):
            yield Remove(sheet.address(*PLUS))
        yield from sheet.add(*PLUS, check.plus)
        trouble = None if check.passed else (yield Serial(troubles.SERIES))
        notes[seat] = f"trouble {trouble}" if trouble else f"{check.plus} [+]" if check.plus else "success"
    if len(rolled) > 1:
        yield from _ranked(table, rolled, notes)
        yield from verses.act(table, list(rolled))
        return
    doubled = f"2 x {check.plus // 2} = " if check.result == "perfect" else ""
    note = f"Earns {doubled}{check.plus} [+]" if check.plus else ""
    if trouble:
        note = f"Trouble {trouble} is triggered." + "  It may be a grave one." * (check.result == "botch")
    data = {"plus": check.plus, "triggered": not check.passed}
    earned = Tally("[+] earned", sheet.name, check.plus)
    yield from _tell(sheet.name, check, check.result.upper(), note, data, earned)
    yield from verses.act(table, [seat])
    if check.plus:
        yield _offer_to_spend(sheet)
        yield from _spend(table, seat)
    elif trouble:
        yield from troubles.name_triggered(table, trouble)


def defense(table: Table) -> Procedure[None]:
    rolled = yield from _roll(table, "defense")
    harms = {seat: _HARMS.get(check.harm, check.harm.upper()) for seat, check in rolled.items()}
    if len(rolled) > 1:
        return (yield from _ranked(table, rolled, harms))
    [(seat, check)] = rolled.items()
    name, result = table.name(seat), check.result.capitalize()
    how = f"{result} with {'a' if check.plus else 'no'} [+]" if check.passed else f"{result}:  {name} is hurt"
    yield from _tell(name, check, harms[seat], how, {"plus": check.plus, "harm": check.harm})


def surprise(table: Table) -> Procedure[None]:
    if table.read(VERSE) != book.SURPRISE_VERSE or not table.has(TO_ACT):
        yield Show(texts("Surprise is for the first verse of a fight.", "# 2 starts it."))
        return
    rolled = yield from _roll(table, "surprise")
    verdicts = {seat: "MAY ACT" if check.passed else "SURPRISED" for seat, check in rolled.items()}
    if len(rolled) > 1:
        yield from _ranked(table, rolled, verdicts)
    else:
        [(seat, check)] = rolled.items()
        note = "" if check.passed else "Defends, but does not act."
        yield from _tell(table.name(seat), check, verdicts[seat], note, {"may_act": check.passed})
    if surprised := [seat for seat, check in rolled.items() if not check.passed]:
        yield from verses.act(table, surprised)


def spend_later(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, "Who spends?")
    held = table.sheet(seat).number(*PLUS)
    yield Ready("Spend [+]", review=(Row(table.name(seat), f"has {held or 'no'} [+]"),), confirm="Next")
    if not held:
        yield Show((Banner(table.name(seat)), Text("has no [+].")))
    yield from _spend(table, seat)


def _offer_to_spend(sheet: Sheet) -> Offer:
    held = sheet.number(*PLUS)

    def is_unspent(now: Table) -> bool:
        return now.sheet_of(sheet.holder).number(*PLUS) >= held

    return Offer((FollowUp("spend", Button.PUSH, "Spend [+]", is_unspent),))


def _spend(table: Table, seat: int) -> Procedure[None]:
    sheet = table.sheet(seat)
    for left in reversed(range(sheet.number(*PLUS))):
        use = yield Pick("use", f"Spend 1 of {left + 1} [+] on", tuple(_USES.values()), leave="later")
        yield from sheet.add(*PLUS, -1)
        if use == book.EXTRA_ACTION and table.has(TO_ACT):
            yield GainAction(table.own.remembered_at(TO_ACT), sheet.holder)
        words = texts(f"{sheet.name} spends [+] on  {_USES[use].lower()}.  {left} left.")
        yield Fact("spent", words, {"seat": seat, "use": _USES[use], "left": left})
        yield Show((Banner(sheet.name), *texts(f"buys {_USES[use].lower()}", f"{left or 'No'} [+] left")))
        if left:
            yield _offer_to_spend(sheet)


def on_sheet(table: Table, sheet: Sheet) -> Lines:
    plus = (Row("[+] to spend", str(held)),) if (held := sheet.number(*PLUS)) else ()
    goals = ((kind, sheet.read(key)) for kind, key in GOALS.items() if sheet.has(key))
    return (*plus, *(Row(f"Last {kind} goal", str(goal)) for kind, goal in goals))


def _goal(table: Table, kind: str, seat: int) -> Number:
    """Each kind of check remembers its own goal for each character."""
    sheet = table.sheet(seat)
    return replace(_GOAL, default=sheet.read(GOALS[kind]), caption=sheet.name, ask="Roll this or under")


def _enter_goals(table: Table, kind: str) -> Procedure[tuple[dict[int, int], int]]:
    """Each seat's goal, and the modifier."""
    if party := (yield from everyone.party(table)):
        goals = {}
        for seat, field in everyone.each_ones(table, party, partial(_goal, table, kind)).items():
            goals[seat] = yield field
        modifier = yield replace(_MODIFIER, new_row=True, caption=everyone.TITLE)
    else:
        legend = verses.at_home(table) if kind == "action" else verses.what_next(table)
        seat = yield from enter_seat(table, _WHO[kind], legend=legend)
        goals, modifier = {seat: (yield _goal(table, kind, seat))}, (yield _MODIFIER)
    if len(goals) > 1:
        yield Ready(everyone.TITLE)
    else:
        chance = partial(odds.chance, goals[seat] + modifier)
        passes, earns = percent(chance(lambda it: it.passed)), percent(chance(lambda it: it.plus))
        notes, tab = texts(f"{earns} to earn a [+] too"), again(table.sheet(seat), GOALS[kind])
        yield Ready(kind.capitalize(), f"{passes} to pass", notes=notes, again=tab)
    return goals, modifier


def _roll(table: Table, kind: str) -> Procedure[dict[int, Check]]:
    goals, modifier = yield from _enter_goals(table, kind)
    for seat, goal in goals.items():
        yield from table.sheet(seat).write(GOALS[kind], goal)
    yield from table.write(LAST_SEAT, next(iter(goals)))
    moved = f"  Modifier {modifier:+d}" if modifier else ""
    hands = (Hand(seat, 1, f"{table.name(seat)}  Goal {goal}{moved}") for seat, goal in goals.items())
    dice = yield Throw(DIE, tuple(hands))
    return {seat: Check(goals[seat] + modifier, die) for seat, (die,) in zip(goals, dice, strict=True)}


def _die(name: str, check: Check) -> Dice:
    return Dice((check.die,), frozenset([0] if check.passed else []), name)


def _margin(check: Check) -> str:
    goal, die = check
    if check.result == "perfect":
        return f"As a 0, beats goal by {goal}" if goal > 0 else "1 succeeds at any goal"
    if die >= book.ALWAYS_FAILS:
        return f"{die} fails at any goal"
    if not check.passed:
        return f"Misses goal {goal} by {die - goal}"
    return f"Beats goal {goal} by {goal - die}" if die < goal else f"Just meets goal {goal}"


def _tallies(name: str, check: Check) -> tuple[Tally, ...]:
    return everyone.verdict(name, won=check.passed), Tally(BEST, name, check.plus)


def _tell(
    name: str, check: Check, headline: str, note: str, data: Mapping[str, object], *more: Tally
) -> Procedure[None]:
    lines = (Text(_margin(check)), Banner(headline), *texts(note))
    yield Fact("outcome", lines, {"result": check.result, **data}, (*_tallies(name, check), *more))
    yield Show((Banner(headline), _die(name, check), *texts(_margin(check), note)))


def _ranked(table: Table, rolled: Mapping[int, Check], notes: Mapping[int, str]) -> Procedure[None]:
    """Whoever is furthest under their goal comes first."""
    placings = []
    for seat, check in rolled.items():
        name, margin, words = table.name(seat), check.goal - check.die, notes[seat].lower()
        placings.append(everyone.Placing(seat, margin, words, _tallies(name, check), (_die(name, check),)))
    return everyone.ranked(table, placings)
