"""Actions, defenses and checks against surprise, from the throw to the result."""

from collections.abc import Mapping

from rules import everyone
from rules.astro_inferno import book, forms, spending, troubles, verses
from rules.astro_inferno.book import DIE, Check
from rules.astro_inferno.ledger import GOALS, PLUS, VERSE
from rules.edits import Remove
from rules.seating import LAST_SEAT
from rules.steps import Fact, Hand, Heading, Procedure, Serial, Show, Tally, Throw, Who
from rules.table import Sheet, Table
from rules.words import Banner, Dice, Line, Lines, Row, Text, texts

BEST = "Most [+]"
_EARNED = "[+] earned"
_HARMS = {
    "none": "UNHARMED",
    "aspect": "NEGATIVE ASPECT",
    "damage": "DAMAGE",
    "through armour": "THROUGH ARMOUR",
}


def action(table: Table) -> Procedure[None]:
    rolled = yield from _roll(table, "action", forms.who_acts(table))
    triggered = {}
    for seat, check in rolled.items():
        sheet = table.sheet(seat)
        # In a verse [+] is kept until its end, and otherwise only until the character's next action.
        if not verses.in_verse(table):
            yield Remove(sheet.address(*PLUS))
        yield from sheet.add(*PLUS, check.plus)
        if check.setback(in_fight=verses.in_fight(table)) == "trouble":
            triggered[seat] = yield Serial(troubles.SERIES)
    if len(rolled) > 1:
        notes = {seat: _action_in_brief(check, triggered.get(seat)) for seat, check in rolled.items()}
        yield from _announce_ranked(table, rolled, notes, earns=True)
        yield from verses.use_actions(table, list(rolled))
    else:
        [(seat, check)] = rolled.items()
        yield from _one_acts(table, seat, check, triggered.get(seat))


def _one_acts(table: Table, seat: int, check: Check, trouble: int | None) -> Procedure[None]:
    """Announce one character's action, and offer its follow-up. `trouble` is any that it triggered."""
    sheet = table.sheet(seat)
    data = {"plus": check.plus, "triggered": trouble is not None}
    earned = Tally(_EARNED, sheet.name, check.plus)
    yield from _announce_check(
        sheet.name, check, check.result.upper(), _action_in_full(check, trouble), data, earned
    )
    yield from verses.use_actions(table, [seat])
    if check.plus:
        yield from spending.spend_now(sheet, seat)
    elif trouble:
        yield from troubles.name_triggered(table, trouble)


def _action_in_full(check: Check, trouble: int | None) -> str:
    if trouble and check.result == "botch":
        return f"Trouble {trouble} is triggered.  It may be as bad  as an end trouble."
    if trouble:
        return f"Trouble {trouble} is triggered."
    if not check.passed:
        return f"Brings a negative {check.setback(in_fight=False)}"
    if not check.plus:
        return ""
    if check.result == "perfect":
        return f"Earns 2 x {check.plus // 2} = {check.plus} [+]"
    return f"Earns {check.plus} [+]"


def _action_in_brief(check: Check, trouble: int | None) -> str:
    if trouble and check.result == "botch":
        return f"botch, trouble {trouble}"
    if trouble:
        return f"trouble {trouble}"
    if not check.passed:
        return f"negative {check.setback(in_fight=False)}"
    return f"{check.plus} [+]" if check.plus else "success"


def defense(table: Table) -> Procedure[None]:
    """A defense check. If nobody is left to make one, the verse goes on to its end trouble."""
    rolled = yield from _roll(table, "defense", forms.who_defends(table))
    if not rolled:
        yield Heading("Resolve")
        return (yield from verses.resolve(table))
    harms = {seat: _HARMS[check.harm] for seat, check in rolled.items()}
    if len(rolled) > 1:
        yield from _announce_ranked(table, rolled, harms)
    else:
        [(seat, check)] = rolled.items()
        name = table.name(seat)
        data = {"plus": check.plus, "harm": check.harm}
        yield from _announce_check(name, check, harms[seat], _why_harmed(name, check), data)
    yield from verses.note_defenses(table, list(rolled))


def _why_harmed(name: str, check: Check) -> str:
    result = check.result.capitalize()
    if not check.passed:
        return f"{result}:  {name} is hurt"
    return f"{result} with a [+]" if check.plus else f"{result} with no [+]"


def surprise(table: Table) -> Procedure[None]:
    if table.read(VERSE) != book.SURPRISE_VERSE or not verses.in_verse(table):
        yield Show(texts("Surprise is for the first verse of a fight.", "# 2 starts it."))
        return
    rolled = yield from _roll(table, "surprise", forms.who_checks(table, "Who checks?"))
    verdicts = {seat: "MAY ACT" if check.passed else "SURPRISED" for seat, check in rolled.items()}
    if len(rolled) > 1:
        yield from _announce_ranked(table, rolled, verdicts)
    else:
        [(seat, check)] = rolled.items()
        note = "" if check.passed else "Defends, but does not act."
        yield from _announce_check(table.name(seat), check, verdicts[seat], note, {"may_act": check.passed})
    if surprised := [seat for seat, check in rolled.items() if not check.passed]:
        yield from verses.use_actions(table, surprised)


def on_sheet(table: Table, sheet: Sheet) -> Lines:
    lines: list[Line] = []
    if held := sheet.number(*PLUS):
        lines.append(Row("[+] to spend", str(held)))
    for kind, goal in GOALS.items():
        if sheet.has(goal):
            lines.append(Row(f"Last {kind} goal", str(sheet.read(goal))))
    return tuple(lines)


def _roll(table: Table, kind: str, who: Who) -> Procedure[dict[int, Check]]:
    """Ask for a check and throw it. Returns each roller's check, under their seat."""
    goals, modifier = yield from forms.enter_check(table, kind, who)
    if not goals:
        return {}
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


def _announce_check(
    name: str, check: Check, headline: str, note: str, data: Mapping[str, object], *more: Tally
) -> Procedure[None]:
    lines = (Text(_margin(check)), Banner(headline), *texts(note))
    yield Fact("outcome", lines, {"result": check.result, **data}, (*_tallies(name, check), *more))
    yield Show((Banner(headline), _die(name, check), *texts(_margin(check), note)))


def _announce_ranked(
    table: Table, rolled: Mapping[int, Check], notes: Mapping[int, str], *, earns: bool = False
) -> Procedure[None]:
    """Print and show several checks, a line each. Whoever is furthest under their goal comes first."""
    placings = []
    for seat, check in rolled.items():
        name = table.name(seat)
        margin = check.goal - check.die
        tallies = (*_tallies(name, check), Tally(_EARNED, name, check.plus if earns else 0))
        placings.append(everyone.Placing(seat, margin, notes[seat].lower(), tallies, (_die(name, check),)))
    return everyone.ranked(table, placings)
