"""What the screen and the slip say in Storypath."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rules.game import card
from rules.odds import percent
from rules.party import seats_of
from rules.seating import seat_names
from rules.steps import Choice, Fact, Hand, Label, Pick, Procedure, Ready, Show, announce
from rules.storypath import book, ledger
from rules.storypath.book import DIE, Drawback, Kind, Pool, Roll, Spare, Task
from rules.table import Sheet, Table
from rules.words import Banner, Dice, Line, Lines, Row, Text, figures

TENS = Pick("tens", "What does a 10 do?", ("Adds a die", "Counts double (Ultra)"))
NO_DRAWBACK = Show((Text("No drawback is waiting."),))
CARDS = (
    card(
        "Challenges",
        "Each die at the target or over is a success, and each 10 adds a die.",
        "With one success or more, add Enhancement. Each helper gives up to 3.",
        "Pay the Difficulty to succeed, then buy off Complications or suffer them.",
        "Fail and you get a Consolation. No success and a 1 is a botch.",
    ),
    card(
        "Opposition",
        "Clash: the defender's total is the Difficulty, at least 1.",
        "Race: the lower total is the Difficulty, and the higher wins.",
        "Mixed: roll the smaller pool once and pay both Difficulties, or pick one.",
    ),
)
_CONSOLATION = Text("A Consolation is due.")

# Before the roll


def _complications(levels: Sequence[int]) -> str:
    return f"Complication{'s' * (len(levels) > 1)} {', '.join(map(str, levels))}"


def _pool_row(pool: Pool) -> Row:
    return Row(pool.name, f"Pool {pool.size}" + f", Enhancement {pool.enhancement}" * bool(pool.enhancement))


def _extras(pool: Pool, later: Sequence[Drawback]) -> Lines:
    complications = (Text(_complications(pool.complications)),) if pool.complications else ()
    return (*complications, *(Text(f"Later: {each.kind} +{each.level}") for each in later))


def helping(pool: Pool) -> Lines:
    return (Row(f"Helps {pool.name}", f"Pool {pool.size}", small=True),)


def _helpers(helpers: Sequence[Pool]) -> Lines:
    """They take one line, since a form that uses all three buttons cannot turn to a second screen."""
    if len(helpers) > 1:
        return (Row(f"{len(helpers)} helpers", f"{sum(each.size for each in helpers)} dice"),)
    return tuple(Row(each.name, f"helps, Pool {each.size}") for each in helpers)


def challenge_ready(
    pool: Pool, difficulty: int, helpers: Sequence[Pool], later: Sequence[Drawback], chance: Fraction
) -> Ready:
    ready = Ready("Challenge", percent(chance), again=f"{pool.name} again")
    if extras := (*_helpers(helpers), *_extras(pool, later)):
        numbers = f"Pool {pool.size}{f', +{pool.enhancement}' * bool(pool.enhancement)} against {difficulty}"
        return replace(ready, review=(Row(pool.name, numbers), *extras))
    return replace(
        ready, notes=(Text(f"Target {pool.target}, 10s {'add dice' if pool.again else 'count double'}"),)
    )


def clash_ready(attacker: Pool, defender: Pool, later: Sequence[Drawback], chance: Fraction) -> Ready:
    return Ready(
        "Clash", percent(chance), review=(*map(_pool_row, (attacker, defender)), *_extras(attacker, later))
    )


def race_ready(pools: Sequence[Pool], chances: Sequence[Fraction]) -> Ready:
    review: list[Line] = []
    for pool, chance in zip(pools, chances, strict=True):
        complication = "".join(f", {_complications([level])}" for level in pool.complications)
        review += [_pool_row(pool), Text(f"{percent(chance)} to win{complication}", small=True)]
    return Ready("Race", review=tuple(review))


def mixed_ready(pool: Pool, tasks: Sequence[Task], later: Sequence[Drawback], chance: Fraction) -> Ready:
    needs = (
        Row(
            f"Task {number}",
            f"Difficulty {task.difficulty}" + f" - {task.enhancement}" * bool(task.enhancement),
        )
        for number, task in enumerate(tasks, 1)
    )
    review = (Row(pool.name, f"smaller Pool, {pool.size}"), *needs, *_extras(pool, later))
    return Ready("Mixed", f"{percent(chance)} both", review=review, again="Next")


# The dice, and what they come to


def hand(pool: Pool, role: str = "") -> Hand:
    label = "  ".join(filter(None, (pool.name, role, f"Pool {pool.size}", f"Target {pool.target}")))
    return Hand(pool.seat, pool.size, label, range(pool.target, DIE + 1), DIE if pool.again else None)


def _dice(roll: Roll, label: str = "", total: str = "") -> Dice:
    added = frozenset(range(roll.pool.size, len(roll.faces)))
    return replace(hand(roll.pool).dice(roll.faces, label), total=total, added=added)


def _sum(roll: Roll) -> str:
    return f"{roll.rolled} + {roll.pool.enhancement} = " * (roll.successes > roll.rolled) + str(
        roll.successes
    )


def summed(roll: Roll) -> Dice:
    return _dice(roll, total=_sum(roll))


def _sides(rolls: Sequence[Roll]) -> Lines:
    return tuple(_dice(roll, roll.pool.name, str(roll.successes)) for roll in rolls)


def _successes(count: int) -> str:
    return f"{count} {'success' if count == 1 else 'successes'}"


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


def enhanced(roll: Roll, helpers: Sequence[Roll]) -> Procedure[None]:
    teamwork = (Row(each.pool.name, f"gives +{book.help_given(each.rolled)}") for each in helpers)
    if lines := (*teamwork, *_enhancement(roll)):
        yield Fact("enhancement", lines, {"enhancement": roll.pool.enhancement})


def total(roll: Roll) -> Fact:
    row = Row(roll.pool.name, "BOTCH" if roll.botched else f"Successes {roll.successes}")
    lines = (row, *_doubling(roll), *_enhancement(roll))
    return Fact("total", lines, {"seat": roll.pool.seat, "successes": roll.successes})


def successes(roll: Roll, difficulty: int, defence: Roll | None) -> Fact:
    numbers = figures(Successes=roll.successes, Difficulty=difficulty)
    return Fact("successes", (*(() if defence else _doubling(roll)), numbers), {"successes": roll.successes})


def costs_to_buy(spare: Spare) -> dict[int, Label]:
    """A long list has two columns, and so less room for words."""
    if len(spare.affordable) > 3:
        return {number: f"Level {level}" for number, level in spare.standing.items()}
    return {number: ("Complication", f"costs {level}") for number, level in spare.standing.items()}


def bought_off(roll: Roll, after: Spare, bought: list[int]) -> Procedure[None]:
    buys = (Text(f"Buys off {_complications(bought)}"),) if bought else ()
    review = (summed(roll), *buys, *_suffering(after))
    confirm = "Done" if not after.affordable else "Buy no more" if bought else "Buy none"
    yield Ready(roll.pool.name, f"{after.left} left", review=review, confirm=confirm)
    words = f"Bought off:  {_complications(bought) if bought else 'nothing'}"
    yield Fact("bought", (Text(words),), {"levels": bought})


def _suffering(spare: Spare) -> Lines:
    return (Text(f"Suffers {_complications(spare.suffered)}"),) if spare.suffered else ()


def _failure(roll: Roll) -> Banner:
    return Banner("BOTCH" if roll.botched else "FAILURE")


def outcome(roll: Roll, difficulty: int, spare: Spare | None, defence: Roll | None) -> Procedure[None]:
    """A failure has no `spare`. In a clash there is a `defence`."""
    lines: Lines = (_failure(roll), _CONSOLATION)
    if spare:
        lines = (Banner("SUCCESS"), *_suffering(spare), Text(f"{_successes(spare.left)} left"))
    left, suffered = (spare.left, spare.suffered) if spare else (0, [])
    data = {
        "successes": roll.successes,
        "difficulty": difficulty,
        "success": bool(spare),
        "botch": roll.botched,
    }
    yield Fact("outcome", lines, {**data, "left": left, "suffered": suffered})
    against = Text(f"{_sum(roll)} against {difficulty}" + f", {left} left" * bool(spare))
    rows = _sides([roll, defence]) if defence else (_dice(roll),)
    yield Show((lines[0], *rows, against, *(_suffering(spare) if spare else lines[1:])))


def race_outcome(rolls: Sequence[Roll], winner: int | None, spare: Spare) -> Procedure[None]:
    totals = [roll.successes for roll in rolls]
    headline = Banner("A DRAW") if winner is None else Banner(rolls[winner].pool.name, "WINS")
    consoled = () if winner is None else (Text(f"A Consolation is due to {rolls[1 - winner].pool.name}."),)
    data = {"successes": totals, "winner": None if winner is None else winner + 1, "left": spare.left}
    yield Fact("outcome", (headline, *_suffering(spare), figures(Left=spare.left), *consoled), data)
    behind, ahead = sorted(rolls, key=lambda roll: roll.successes)
    against = Text(f"{_sum(ahead)} against {book.opposition(behind.successes)}, {spare.left} left")
    yield Show((headline, *_sides(rolls), *(() if winner is None else (against,)), *_suffering(spare)))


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
    rest = (*_suffering(spare), *(() if all(met) else (_CONSOLATION,)))
    costs = " + ".join(str(task.cost) for task in tasks)
    against = Text(f"{roll.rolled} against {costs}" + f", {spare.left} left" * any(met))
    yield Fact(
        "outcome",
        (against, headline, *rest),
        {"success": met, "left": spare.left, "suffered": spare.suffered},
    )
    yield Show((headline, _dice(roll), against, *rest))


# Drawbacks and settings


def _effect(drawback: Drawback) -> str:
    if drawback.kind is Kind.DIFFICULTY:
        return f"Difficulty +{drawback.level}"
    return f"Enhancement +{drawback.level} for an antagonist"


def drawback_now(table: Table, seat: int, drawback: Drawback, place: int) -> Choice:
    gets = "Difficulty" if drawback.kind is Kind.DIFFICULTY else "Enhancement"
    shows = (
        Row(table.name_of(drawback.owner), "has a drawback", bold=True),
        Text(f"Give {table.name(seat)} {gets} +{drawback.level} on this roll, or keep it for later?"),
    )
    return Choice(f"drawback {drawback.kind} {seat} {place}", None, shows, no="Later", yes="Now")


def drawbacks(table: Table, taken: Sequence[Drawback], new: Sequence[Drawback]) -> Fact:
    def by_seat(drawback: Drawback) -> tuple[int | None, Kind, int]:
        return next(iter(seats_of(table, [drawback.owner])), None), drawback.kind, drawback.level

    lines = [Text(f"{table.name_of(each.owner)}'s drawback:  {_effect(each)}") for each in taken]
    lines += [Text(f"Drawback to come:  {_effect(each)}") for each in new]
    return Fact("drawbacks", tuple(lines), {"taken": [*map(by_seat, taken)], "new": [*map(by_seat, new)]})


def which_drawback(table: Table, waiting: Sequence[Drawback]) -> Pick:
    options = tuple((table.name_of(each.owner), f"{each.kind} +{each.level}") for each in waiting)
    return Pick("drawback", "Drop which drawback?", options)


def dropped(table: Table, drawback: Drawback) -> Procedure[None]:
    name = Banner(table.name_of(drawback.owner))
    return announce("drawbacks", (name, Text(f"Drawback dropped:  {_effect(drawback)}")))


def target_ready(seats: Sequence[int]) -> Ready:
    return Ready("Target", confirm="Set it" if seats else "For all")


def target_set(table: Table, target: int, seats: list[int]) -> Procedure[None]:
    who = Text(f"for {seat_names(table, seats) or 'everyone'}")
    return announce("target", (Banner(f"TARGET {target}"), who), target=target, seats=seats)


def tens_set(ultra: bool) -> Procedure[None]:
    lines = (Banner("10s DOUBLE"), Text("Each 10 is two successes."))
    return announce(
        "tens", lines if ultra else (Banner("10s AGAIN"), Text("Each 10 adds a die.")), ultra=ultra
    )


def sheet(table: Table, sheet: Sheet) -> Lines:
    target = (Row("Target", str(sheet.read(ledger.TARGET))),) if sheet.has(ledger.TARGET) else ()
    waiting = (each for each in ledger.drawbacks(table) if each.owner == sheet.holder)
    return (*target, *(Text(f"Drawback to come:  {_effect(each)}") for each in waiting))
