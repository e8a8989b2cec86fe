"""The dice, and what they come to."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules import everyone
from rules.steps import Fact, Hand, Label, Pick, Procedure, Ready, Show, Tally
from rules.storypath import book
from rules.storypath.book import DIE, Pool, Roll, Spare, Task
from rules.storypath.wording.reviews import complications_listed
from rules.words import Banner, Dice, Line, Lines, Row, Text, figures

BEST = "Most successes"
_CONSOLATION = Text("A Consolation is due.")


def hand(pool: Pool, role: str = "") -> Hand:
    label = "  ".join(filter(None, (pool.name, role, f"Pool {pool.size}", f"Target {pool.target}")))
    return Hand(pool.seat, pool.size, label, range(pool.target, DIE + 1), DIE if pool.again else None)


def _dice(roll: Roll, label: str = "", total: str = "") -> Dice:
    added = frozenset(range(roll.pool.size, len(roll.faces)))
    return replace(hand(roll.pool).dice(roll.faces, label), total=total, added=added)


def _sum(roll: Roll) -> str:
    if roll.successes == roll.rolled:
        return str(roll.rolled)
    return f"{roll.rolled} + {roll.pool.enhancement} = {roll.successes}"


def summed(roll: Roll, verdict: str = "") -> Dice:
    return _dice(roll, verdict, _sum(roll))


def _sides(rolls: Sequence[Roll]) -> Lines:
    return tuple(_dice(roll, roll.pool.name, str(roll.successes)) for roll in rolls)


def _against(roll: Roll, needed: object) -> Text:
    return Text(f"{_sum(roll)} success{'es' * (roll.successes != 1)},  needed {needed}")


def _left(spare: Spare) -> Lines:
    return (Text(f"{spare.left} spare to spend"),) if spare.left else ()


def _tallies(roll: Roll, *, won: bool) -> tuple[Tally, ...]:
    name, botches = roll.pool.name, int(roll.botched)
    return everyone.verdict(name, won=won), Tally("Botches", name, botches), Tally(BEST, name, roll.successes)


def placing(roll: Roll, difficulty: int) -> everyone.Placing:
    won = roll.successes >= difficulty
    words = f"{roll.successes} {'SUCCESS' if won else _failure(roll).text}"
    return everyone.Placing(roll.pool.seat, roll.successes, words, _tallies(roll, won=won), _sides([roll]))


def _doubling(roll: Roll) -> Lines:
    return (Text("Each 10 counts double."),) if DIE in roll.faces and not roll.pool.again else ()


def _enhancement(roll: Roll) -> Lines:
    enhancement = roll.pool.enhancement
    lines: list[Line] = [figures(Rolled=roll.rolled, Enhancement=enhancement)] if enhancement else []
    if enhancement and not roll.rolled:
        lines.append(Text("No success, so no Enhancement."))
    elif enhancement > book.USUAL_ENHANCEMENT:
        lines.append(Text("Enhancement over 3 is rare."))
    return tuple(lines)


def teamwork(pools: Sequence[Pool], given: Mapping[int, int]) -> Fact:
    pairs = ((helper, pool) for pool in pools for helper in pool.helpers)
    lines = (Text(f"{helper.name} gives  {pool.name} +{given[helper.seat]}") for helper, pool in pairs)
    return Fact("help", tuple(lines))


def enhanced(roll: Roll) -> Procedure[None]:
    if lines := _enhancement(roll):
        yield Fact("enhancement", lines, {"enhancement": roll.pool.enhancement})


def total(roll: Roll) -> Fact:
    row = Row(roll.pool.name, "BOTCH" if roll.botched else f"Successes {roll.successes}")
    lines = (row, *_doubling(roll), *_enhancement(roll))
    return Fact("total", lines, {"seat": roll.pool.seat, "successes": roll.successes})


def successes(roll: Roll, difficulty: int, defence: Roll | None) -> Fact:
    numbers = figures(Successes=roll.successes, Difficulty=difficulty)
    doubling = () if defence else _doubling(roll)  # In a clash, each side's total has said so.
    return Fact("successes", (*doubling, numbers), {"successes": roll.successes})


def how_to_buy(spare: Spare) -> str:
    first, *others = spare.affordable
    return "buy off which?" if others else f"press {first} to buy off"


def costs_to_buy(spare: Spare) -> dict[int, Label]:
    """A long list has two columns, and so less room for words."""
    if len(spare.affordable) > 3:
        return {number: f"Level {level}" for number, level in spare.standing.items()}
    return {number: ("A Complication", f"costs {level}") for number, level in spare.standing.items()}


def bought_off(roll: Roll, after: Spare, bought: list[int]) -> Procedure[None]:
    buys = (Text(f"Buys off {complications_listed(bought)}"),) if bought else ()
    review = (summed(roll, "SUCCESS"), *buys, *_suffering(after))
    confirm = "Done" if not after.affordable else "Buy no more" if bought else "Buy none"
    yield Ready(roll.pool.name, f"{after.left} spare", review=review, confirm=confirm)
    words = f"Bought off:  {complications_listed(bought) if bought else 'nothing'}"
    yield Fact("bought", (Text(words),), {"levels": bought})


def _suffering(spare: Spare) -> Lines:
    return (Text(f"Suffers {complications_listed(spare.suffered)}"),) if spare.suffered else ()


def _failure(roll: Roll) -> Banner:
    return Banner("BOTCH" if roll.botched else "FAILURE")


def outcome(roll: Roll, difficulty: int, spare: Spare | None, defence: Roll | None) -> Procedure[None]:
    """A failure has no `spare`. In a clash there is a `defence`."""
    lines: Lines = (_failure(roll), _CONSOLATION)
    if spare:
        lines = (Banner("SUCCESS"), *_suffering(spare), *_left(spare))
    left, suffered = (spare.left, spare.suffered) if spare else (0, [])
    data = {"successes": roll.successes, "difficulty": difficulty, "left": left, "suffered": suffered}
    data |= {"success": bool(spare), "botch": roll.botched}
    name, verb = roll.pool.name, "wins" if spare else "botches" if roll.botched else "loses"
    headline = Banner(name, verb.upper()) if defence else lines[0]
    tallies = _tallies(roll, won=bool(spare)) + (_tallies(defence, won=not spare) if defence else ())
    yield Fact("outcome", (headline, *lines[1:]), data, tallies)
    rows = _sides([roll, defence]) if defence else (_dice(roll, name),)
    yield Show((headline, _against(roll, difficulty), *rows, *lines[1:]))


def race_outcome(rolls: Sequence[Roll], winner: int | None, spare: Spare) -> Procedure[None]:
    totals = [roll.successes for roll in rolls]
    headline = Banner("A DRAW") if winner is None else Banner(rolls[winner].pool.name, "WINS")
    consoled = () if winner is None else (Text(f"A Consolation is due to {rolls[1 - winner].pool.name}."),)
    data = {"successes": totals, "winner": None if winner is None else winner + 1, "left": spare.left}
    tallies = (each for place, roll in enumerate(rolls) for each in _tallies(roll, won=place == winner))
    rest = (*_suffering(spare), *_left(spare))
    yield Fact("outcome", (headline, *rest, *consoled), data, () if winner is None else tuple(tallies))
    yield Show((headline, *_sides(rolls), *rest))


def mixed_successes(roll: Roll, tasks: Sequence[Task]) -> Fact:
    lines: list[Line] = [*_doubling(roll), figures(Rolled=roll.rolled)]
    for number, task in enumerate(tasks, 1):
        less = f"  less Enhancement {task.enhancement}" if task.enhancement else ""
        lines.append(Text(f"Task {number} takes {task.cost}:  Difficulty {task.difficulty}{less}"))
    return Fact("successes", tuple(lines), {"successes": roll.rolled})


def which_task(roll: Roll, tasks: Sequence[Task]) -> Procedure[int]:
    options = tuple((f"Task {number}", f"takes {task.cost}") for number, task in enumerate(tasks, 1))
    shows = (summed(roll),)
    picked: int = yield Pick("task", "Enough for one. Which?", options, shows=shows)
    yield Fact("choice", (Text(f"Chosen: task {picked + 1}"),), {"task": picked + 1})
    return picked


def mixed_outcome(roll: Roll, tasks: Sequence[Task], met: list[bool], spare: Spare) -> Procedure[None]:
    headline = _failure(roll)
    if any(met):
        headline = Banner("BOTH SUCCEED" if all(met) else f"TASK {met.index(True) + 1} ONLY")
    rest = (*_suffering(spare), *_left(spare), *(() if all(met) else (_CONSOLATION,)))
    against = _against(roll, " + ".join(str(task.cost) for task in tasks))
    data = {"success": met, "left": spare.left, "suffered": spare.suffered}
    yield Fact("outcome", (headline, *rest), data, _tallies(roll, won=any(met)))
    yield Show((headline, against, _dice(roll, roll.pool.name), *rest))
