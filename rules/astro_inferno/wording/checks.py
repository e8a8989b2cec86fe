"""Actions, defenses and checks against surprise."""

from rules.astro_inferno import book, ledger, odds
from rules.astro_inferno.book import Check
from rules.odds import percent
from rules.seating import again
from rules.steps import (
    Fact,
    Hand,
    Procedure,
    Ready,
    Show,
    Tally,
)
from rules.table import Table
from rules.words import Banner, Dice, Figures, Lines, Row, Text, figures

NO_SURPRISE = Show((Text("Surprise is for the first verse of a fight."), Text("# 2 starts it.")))
_HARMS = {"none": "UNHARMED", "aspect": "NEGATIVE ASPECT"}


def check_ready(table: Table, kind: str, seat: int, goal: int) -> Ready:
    chance = percent(odds.chance(goal, lambda check: check.passed))
    with_plus = Text(f"{percent(odds.chance(goal, lambda check: check.plus))} to earn a [+] too")
    tab = again(table.sheet(seat), ledger.GOALS[kind])
    return Ready(kind.capitalize(), f"{chance} to pass", notes=(with_plus,), again=tab)


def hand(name: str, seat: int, goal: int, modifier: int) -> Hand:
    return Hand(seat, 1, f"{name}  Goal {goal}" + (f"  Modifier {modifier:+d}" if modifier else ""))


def _numbers(check: Check) -> Figures:
    return figures(**{"Die": check.die, "Goal": check.goal, "[+]": check.plus})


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


def action_outcome(name: str, check: Check, trouble: int | None) -> Procedure[None]:
    data = {"result": check.result, "plus": check.plus, "triggered": not check.passed}
    headline, numbers = Banner(check.result.upper()), _numbers(check)
    if trouble is None:
        yield Fact("outcome", (numbers, headline), data, (Tally("[+] earned", name, check.plus),))
        doubled = f"2 x {check.plus // 2} = " if check.result == "perfect" and check.plus else ""
        yield Show((headline, *_sum(name, check), Text(f"earns {doubled}{check.plus or 'no'} [+]")))
    else:
        worse = " A botch can rival an end trouble." if check.result == "botch" else ""
        yield Fact("outcome", (numbers, headline, Text(f"Trouble {trouble} is triggered.{worse}")), data)
        yield Show((headline, *_sum(name, check), Text(f"Trouble {trouble} is triggered")))


def defense_outcome(name: str, check: Check) -> Procedure[None]:
    result, headline = check.result.capitalize(), Banner(_HARMS.get(check.harm, check.harm.upper()))
    data = {"result": check.result, "plus": check.plus, "harm": check.harm}
    how = f"{result} with {'a' if check.plus else 'no'} [+]" if check.passed else f"{result}:  {name} is hurt"
    yield Fact("outcome", (_numbers(check), Row(result) if check.passed else Text(how), headline), data)
    yield Show((headline, *_sum(name, check), Text(how)))


def surprise_outcome(name: str, check: Check) -> Procedure[None]:
    headline = Banner("MAY ACT" if check.passed else "SURPRISED")
    note = () if check.passed else (Text("Defends, but does not act."),)
    data = {"result": check.result, "may_act": check.passed}
    yield Fact("outcome", (figures(Die=check.die, Goal=check.goal), headline, *note), data)
    yield Show((headline, *_sum(name, check), *note))
