"""What the screen and the slip say in Storypath."""

from collections.abc import Sequence
from fractions import Fraction

from rules.game import card
from rules.odds import percent
from rules.party import seats_of
from rules.seating import seat_list
from rules.steps import Choice, Fact, Hand, Pick, Procedure, Ready, Show, announce
from rules.storypath import book
from rules.storypath.book import DIE, Drawback, Kind, Pool, Roll, Spare, Task
from rules.table import Table
from rules.words import Banner, Line, Lines, Row, Text, figures

TARGET_READY = Ready(
    "Target", notes=(Text("8, or 7 for Demigods and Gods. No seats: everyone.", small=True),)
)
TENS = Pick("tens", "Each 10", ("Adds a die", "Counts double: Ultra"))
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


def hand(pool: Pool, role: str = "") -> Hand:
    label = "  ".join(filter(None, (pool.name, role, f"Pool {pool.size}", f"Target {pool.target}")))
    return Hand(pool.seat, pool.size, label, range(pool.target, DIE + 1), DIE if pool.again else None)


def _notes(pool: Pool, helpers: Sequence[Pool] = ()) -> Lines:
    notes = [f"Target {pool.target}", "10s again" if pool.again else "10s double"]
    notes += [f"helpers {len(helpers)}"] if helpers else []
    notes += [f"{level}c" for level in pool.complications]
    return (Text(", ".join(notes), small=True),)


def _pool_row(pool: Pool, more: str = "") -> Row:
    return Row(pool.name, f"{pool.size} +{pool.enhancement}e {more}".strip())


def challenge_ready(pool: Pool, helpers: Sequence[Pool], chance: Fraction) -> Ready:
    return Ready("Challenge", percent(chance), notes=_notes(pool, helpers))


def clash_ready(attacker: Pool, defender: Pool, chance: Fraction) -> Ready:
    return Ready("Clash", percent(chance), review=(*map(_pool_row, (attacker, defender)), *_notes(attacker)))


def race_ready(pools: Sequence[Pool], chances: Sequence[Fraction]) -> Ready:
    return Ready("Race", review=tuple(map(_pool_row, pools, map(percent, chances))))


def mixed_ready(chance: Fraction) -> Ready:
    return Ready("Mixed", percent(chance), notes=(Text("The chance is for both tasks.", small=True),))


def _enhancement(roll: Roll) -> Lines:
    enhancement = roll.pool.enhancement
    lines: list[Line] = [figures(Rolled=roll.rolled, Enhancement=enhancement)] if enhancement else []
    if enhancement and not roll.rolled:
        lines.append(Text("No success, so no Enhancement."))
    elif enhancement > book.USUAL_ENHANCEMENT:
        lines.append(Text("Enhancement over 3 is rare."))
    return tuple(lines)


def enhanced(roll: Roll, helping: Sequence[Roll]) -> Procedure[None]:
    teamwork = (Row(each.pool.name, f"gives +{book.help_given(each.rolled)}") for each in helping)
    if lines := (*teamwork, *_enhancement(roll)):
        yield Fact("enhancement", lines, {"enhancement": roll.pool.enhancement})


def total(roll: Roll) -> Fact:
    row = Row(roll.pool.name, "BOTCH" if roll.botched else f"Successes {roll.successes}")
    return Fact("total", (row, *_enhancement(roll)), {"seat": roll.pool.seat, "successes": roll.successes})


def successes(roll: Roll, difficulty: int) -> Fact:
    numbers = figures(Successes=roll.successes, Difficulty=difficulty)
    return Fact("successes", (numbers,), {"successes": roll.successes})


def bought_off(before: Spare, after: Spare, bought: list[int]) -> Procedure[None]:
    listed = " ".join(f"{number}={level}c" for number, level in before.standing.items())
    yield Ready("Buy off", f"{after.left} left", prompt=(Text(listed),))
    words = "Bought off: " + (" ".join(f"{level}c" for level in bought) or "nothing")
    yield Fact("bought", (Text(words),), {"levels": bought})


def _suffering(spare: Spare) -> Lines:
    return (Row("Suffered", " ".join(f"{level}c" for level in spare.suffered)),) if spare.suffered else ()


def _failure(roll: Roll) -> Lines:
    return (Banner("BOTCH" if roll.botched else "FAILURE"), Text("A Consolation is due."))


def outcome(roll: Roll, difficulty: int, spare: Spare, *, success: bool) -> Procedure[None]:
    left = Text(f"{spare.left} {'success' if spare.left == 1 else 'successes'} left")
    lines = (Banner("SUCCESS"), *_suffering(spare), left) if success else _failure(roll)
    data = {"successes": roll.successes, "difficulty": difficulty, "success": success, "botch": roll.botched}
    yield Fact("outcome", lines, {**data, "left": spare.left, "suffered": spare.suffered})
    headline = Banner("SUCCESS, BUT") if spare.suffered else lines[0]
    numbers = figures(Successes=roll.successes, Difficulty=difficulty, Left=spare.left)
    yield Show((headline, hand(roll.pool).dice(roll.faces), numbers))


def race_outcome(rolls: Sequence[Roll], winner: int | None, spare: Spare) -> Procedure[None]:
    totals = [roll.successes for roll in rolls]
    headline = Banner("A DRAW") if winner is None else Banner(rolls[winner].pool.name, "WINS")
    consoled = () if winner is None else (Text(f"A Consolation is due to {rolls[1 - winner].pool.name}."),)
    data = {"successes": totals, "winner": None if winner is None else winner + 1, "left": spare.left}
    yield Fact("outcome", (headline, *_suffering(spare), figures(Left=spare.left), *consoled), data)
    yield Show((headline, figures(First=totals[0], Second=totals[1], Left=spare.left), *_suffering(spare)))


def mixed_successes(roll: Roll, tasks: Sequence[Task]) -> Fact:
    lines = (Text(f"Task {n}: Difficulty {t.difficulty}, +{t.enhancement}e") for n, t in enumerate(tasks, 1))
    return Fact("successes", (figures(Rolled=roll.rolled), *lines), {"successes": roll.rolled})


def which_task(roll: Roll, tasks: Sequence[Task]) -> Procedure[int]:
    options = tuple((f"Task {number}", f"takes {task.cost}") for number, task in enumerate(tasks, 1))
    picked: int = yield Pick("task", f"Rolled {roll.rolled}: pick one task", options)
    yield Fact("choice", (Text(f"Chosen: task {picked + 1}"),), {"task": picked + 1})
    return picked


def mixed_outcome(roll: Roll, met: list[bool], spare: Spare) -> Procedure[None]:
    lines = _failure(roll)
    if all(met):
        lines = (Banner("BOTH SUCCEED"), *_suffering(spare))
    elif any(met):
        lines = (Banner(f"TASK {met.index(True) + 1} ONLY"), *_suffering(spare), lines[1])
    yield Fact("outcome", lines, {"success": met, "left": spare.left, "suffered": spare.suffered})
    numbers = figures(Rolled=roll.rolled, Left=spare.left)
    yield Show((lines[0], hand(roll.pool).dice(roll.faces), numbers, *_suffering(spare)))


def _effect(drawback: Drawback) -> str:
    return f"{'Difficulty' if drawback.kind is Kind.DIFFICULTY else 'Enhancement'} +{drawback.level}"


def drawback_now(table: Table, seat: int, drawback: Drawback, place: int) -> Choice:
    shows = (
        Banner(table.name(seat)),
        Row(_effect(drawback) + "?"),
        Row(table.name_of(drawback.owner), "drawback"),
    )
    return Choice(f"drawback {drawback.kind} {seat} {place}", None, shows, no="later", yes="now")


def drawbacks(table: Table, taken: Sequence[Drawback], new: Sequence[Drawback]) -> Fact:
    lines = [Text(f"{table.name_of(each.owner)}'s drawback:  {_effect(each)}") for each in taken]
    for each in new:
        whom = " for an antagonist" if each.kind is Kind.ANTAGONIST else ""
        lines.append(Text(f"Drawback to come:  {_effect(each)}{whom}"))
    data = {
        "taken": [_by_seat(table, each) for each in taken],
        "new": [_by_seat(table, each) for each in new],
    }
    return Fact("drawbacks", tuple(lines), data)


def _by_seat(table: Table, drawback: Drawback) -> tuple[int | None, Kind, int]:
    return next(iter(seats_of(table, [drawback.owner])), None), drawback.kind, drawback.level


def which_drawback(table: Table, waiting: Sequence[Drawback]) -> Pick:
    return Pick(
        "drawback", "Drop a drawback", tuple((table.name_of(it.owner), _effect(it)) for it in waiting)
    )


def dropped(table: Table, drawback: Drawback) -> Procedure[None]:
    lines = (Banner(table.name_of(drawback.owner)), Row(_effect(drawback)), Row("is dropped."))
    return announce("drawbacks", lines)


def target_set(target: int, seats: list[int]) -> Procedure[None]:
    who = f"for seats {seat_list(seats)}" if seats else "for everyone"
    return announce("target", (Banner(f"TARGET {target}"), Text(who)), target=target, seats=seats)


def tens_set(ultra: bool) -> Procedure[None]:
    return announce("tens", (Banner("10s DOUBLE" if ultra else "10s AGAIN"),), ultra=ultra)
