"""Actions, defenses and checks against surprise."""

from collections.abc import Mapping

from rules import everyone
from rules.astro_inferno import book, ledger, odds
from rules.astro_inferno.book import Check
from rules.odds import percent
from rules.seating import again
from rules.steps import Fact, Hand, Procedure, Ready, Show, Tally
from rules.table import Table
from rules.words import Banner, Dice, Lines, Text

NO_SURPRISE = Show((Text("Surprise is for the first verse of a fight."), Text("# 2 starts it.")))
BEST = "Most [+]"
_HARMS = {"none": "UNHARMED", "aspect": "NEGATIVE ASPECT"}


def check_ready(table: Table, kind: str, seat: int, goal: int) -> Ready:
    chance = percent(odds.chance(goal, lambda check: check.passed))
    with_plus = Text(f"{percent(odds.chance(goal, lambda check: check.plus))} to earn a [+] too")
    tab = again(table.sheet(seat), ledger.GOALS[kind])
    return Ready(kind.capitalize(), f"{chance} to pass", notes=(with_plus,), again=tab)


def hand(name: str, seat: int, goal: int, modifier: int) -> Hand:
    return Hand(seat, 1, f"{name}  Goal {goal}" + (f"  Modifier {modifier:+d}" if modifier else ""))


def harm(check: Check) -> str:
    return _HARMS.get(check.harm, check.harm.upper())


def alertness(check: Check) -> str:
    return "MAY ACT" if check.passed else "SURPRISED"


def _tallies(name: str, check: Check) -> tuple[Tally, ...]:
    return everyone.verdict(name, won=check.passed), Tally(BEST, name, check.plus)


def ranked(table: Table, rolled: Mapping[int, Check], notes: Mapping[int, str]) -> Procedure[None]:
    """Whoever is furthest under their goal comes first."""
    placings = []
    for seat, check in rolled.items():
        name, margin = table.name(seat), check.goal - check.die
        placings.append(
            everyone.Placing(seat, margin, notes[seat].lower(), _tallies(name, check), _sum(name, check)[:1])
        )
    return everyone.ranked(table, placings)


def _sum(name: str, check: Check) -> Lines:
    """The die, and how it stands to the goal."""
    die = Dice((check.die,), frozenset([0] if check.passed else []), name)
    if check.result == "perfect":
        return die, Text(
            f"As a 0, beats goal by {check.goal}" if check.goal > 0 else "1 succeeds at any goal"
        )
    if check.die >= book.ALWAYS_FAILS:
        return die, Text(f"{check.die} fails at any goal")
    if not check.passed:
        return die, Text(f"Misses goal {check.goal} by {check.die - check.goal}")
    under = check.goal - check.die
    return die, Text(f"Beats goal {check.goal} by {under}" if under else f"Just meets goal {check.goal}")


def _told(
    name: str, check: Check, headline: str, note: str, data: Mapping[str, object], *more: Tally
) -> Procedure[None]:
    (die, margin), notes = _sum(name, check), [Text(note)] * bool(note)
    facts = {"result": check.result, **data}
    yield Fact("outcome", (margin, Banner(headline), *notes), facts, (*_tallies(name, check), *more))
    yield Show((Banner(headline), die, margin, *notes))


def action_outcome(name: str, check: Check, trouble: int | None) -> Procedure[None]:
    doubled = f"2 x {check.plus // 2} = " if check.result == "perfect" else ""
    note = f"Earns {doubled}{check.plus} [+]" if check.plus else ""
    if trouble:
        note = f"Trouble {trouble} is triggered." + "  It may be a grave one." * (check.result == "botch")
    data = {"plus": check.plus, "triggered": not check.passed}
    return _told(name, check, check.result.upper(), note, data, Tally("[+] earned", name, check.plus))


def defense_outcome(name: str, check: Check) -> Procedure[None]:
    result = check.result.capitalize()
    how = f"{result} with {'a' if check.plus else 'no'} [+]" if check.passed else f"{result}:  {name} is hurt"
    return _told(name, check, harm(check), how, {"plus": check.plus, "harm": check.harm})


def surprise_outcome(name: str, check: Check) -> Procedure[None]:
    note = "" if check.passed else "Defends, but does not act."
    return _told(name, check, alertness(check), note, {"may_act": check.passed})
