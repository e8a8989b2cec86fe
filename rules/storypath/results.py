"""The dice, and what they come to."""

from collections.abc import Sequence
from dataclasses import replace

from rules import everyone
from rules.steps import Fact, Hand, Label, Listed, Pick, Procedure, Ready, Show, Tally
from rules.storypath import book
from rules.storypath.book import DIE, NOTHING_SPARE, Complication, Pool, Roll, Spare, Task
from rules.words import Banner, Dice, Line, Lines, Row, Text, figures, texts

BEST = "Most successes"
_CONSOLATION = Text("A Consolation is due.")


def complications(some: Sequence[Complication], *, lead: str = "") -> str:
    """Some Complications in words, after the `lead`. With none, the words are empty and have no lead."""
    if not some:
        return ""
    noun = "Complication" if len(some) == 1 else "Complications"
    levels = (f"{each.level}  (task {each.task})" if each.task else str(each.level) for each in some)
    return f"{lead}{noun} {', '.join(levels)}"


def _levels(some: Sequence[Complication]) -> list[int]:
    return [each.level for each in some]


def hand(pool: Pool, role: str = "") -> Hand:
    label = "  ".join(filter(None, (pool.name, role, f"Pool {pool.size}", f"Target {pool.target}")))
    return Hand(pool.seat, pool.size, label, range(pool.target, DIE + 1), DIE if pool.again else None)


def _dice(roll: Roll, label: str, total: str = "") -> Dice:
    added = frozenset(range(roll.pool.size, len(roll.faces)))
    return replace(hand(roll.pool).dice(roll.faces, label), total=total, added=added)


def _sides(*rolls: Roll) -> Lines:
    """A row for each roll, with its dice and what any Enhancement makes of them."""
    rows = []
    for roll in rolls:
        added = f"+{roll.pool.enhancement}=" if roll.successes != roll.rolled else "="
        rows.append(_dice(roll, roll.pool.name, f"{added}{roll.successes}"))
    return tuple(rows)


def _helped(*rolls: Roll) -> Lines:
    """A row for each helper, with the Enhancement that they gave."""
    return tuple(
        Row(each.name, f"helps, +{each.enhancement}") for roll in rolls for each in roll.pool.helpers
    )


def _sum(roll: Roll) -> str:
    if roll.successes == roll.rolled:
        return str(roll.rolled)
    return f"{roll.rolled} + {roll.pool.enhancement} = {roll.successes}"


def _against(roll: Roll, needed: object) -> Text:
    noun = "success" if roll.successes == 1 else "successes"
    return Text(f"{roll.successes} {noun},  needed {needed}")


def _failure(roll: Roll) -> str:
    return "BOTCH" if roll.botched else "FAILURE"


def _aftermath(spare: Spare) -> Lines:
    to_spend = f"{spare.left} spare to spend" if spare.left else ""
    return texts(complications(spare.suffered, lead="Suffers "), to_spend)


def _rolled(roll: Roll) -> tuple[Tally, ...]:
    return Tally("Botches", roll.pool.name, int(roll.botched)), Tally(BEST, roll.pool.name, roll.successes)


def _tallies(roll: Roll, *, won: bool) -> tuple[Tally, ...]:
    return everyone.verdict(roll.pool.name, won=won), *_rolled(roll)


def placing(roll: Roll, difficulty: int) -> everyone.Placing:
    won = roll.successes >= difficulty
    words = f"{roll.successes} {'SUCCESS' if won else _failure(roll)}"
    return everyone.Placing(roll.pool.seat, roll.successes, words, _tallies(roll, won=won), _sides(roll))


def _doubling(roll: Roll) -> Lines:
    return texts("Each 10 counts double.") if DIE in roll.faces and not roll.pool.again else ()


def enhancement(roll: Roll) -> Lines:
    """The slip's lines on a roll's Enhancement, and on the helpers who gave some of it."""
    pool = roll.pool
    lines: list[Line] = [Text(f"{each.name} gives  {pool.name} +{each.enhancement}") for each in pool.helpers]
    if pool.enhancement:
        lines.append(figures(Rolled=roll.rolled, Enhancement=pool.enhancement))
        if not roll.rolled:
            lines.append(Text("No success, so no Enhancement."))
        elif pool.enhancement > book.USUAL_ENHANCEMENT:
            lines.append(Text("Enhancement over 3 is rare."))
    return tuple(lines)


def total(roll: Roll) -> Fact:
    row = Row(roll.pool.name, "BOTCH" if roll.botched else f"Successes {roll.successes}")
    lines = (row, *_doubling(roll), *enhancement(roll))
    return Fact("total", lines, {"seat": roll.pool.seat, "successes": roll.successes})


def _buy_off(roll: Roll, spare: Spare) -> Procedure[Spare]:
    """Ask which Complications to buy off, if any can be, and return what is spare after that."""
    if not spare.affordable:
        return spare
    dice = _dice(roll, "SUCCESS", _sum(roll))
    while spare.affordable:
        number = yield replace(_list_to_buy(spare), shows=(dice,))
        if number is None:
            break
        spare = spare.after_buying(number)
    if not spare.affordable:
        confirm = "Done"
    elif spare.bought:
        confirm = "Buy no more"
    else:
        confirm = "Buy none"
    buys = complications(spare.bought, lead="Buys off ")
    suffers = complications(spare.suffered, lead="Suffers ")
    yield Ready(roll.pool.name, f"{spare.left} spare", review=(dice, *texts(buys, suffers)), confirm=confirm)
    bought = complications(spare.bought) or "nothing"
    yield Fact("bought", texts(f"Bought off:  {bought}"), {"levels": _levels(spare.bought)})
    return spare


def _list_to_buy(spare: Spare) -> Listed:
    """The Complications that can be bought off next, each with what it takes of the spare successes."""
    options: dict[int, Label] = {}
    for number, cost in spare.affordable.items():
        level, task = spare.standing[number]
        if task:
            name = f"Level {level} on task {task}"
        elif spare.enhancement:
            name = f"Level {level} on both"
        else:
            name = "A Complication"
        options[number] = (name, f"costs {cost}" if cost else "free")
    ask = "buy off which?" if len(options) > 1 else f"press {min(options)} to buy off"
    field = Listed(f"buy {len(spare.bought)}", "Buy off", None, options, optional=True, ask=ask)
    return replace(field, caption=f"{spare.left} spare")


def meet(roll: Roll, difficulty: int, defence: Roll | None = None) -> Procedure[None]:
    """Settle a challenge against its Difficulty. With a `defence`, it is the attack of a clash."""
    doubling = () if defence else _doubling(roll)  # In a clash, each side's total has said so.
    numbers = figures(Successes=roll.successes, Difficulty=difficulty)
    yield Fact("successes", (*doubling, numbers), {"successes": roll.successes})
    met = book.challenge(roll, difficulty)
    won = met is not None
    spare = yield from _buy_off(roll, met or NOTHING_SPARE)
    headline = Banner("SUCCESS" if won else _failure(roll))
    tallies = _tallies(roll, won=won)
    if defence:
        lost = "BOTCHES" if roll.botched else "LOSES"
        headline = Banner(roll.pool.name, "WINS" if won else lost)
        tallies += _tallies(defence, won=not won)
    after = _aftermath(spare) if won else (_CONSOLATION,)
    data = {"successes": roll.successes, "difficulty": difficulty, "suffered": _levels(spare.suffered)}
    data |= {"success": won, "botch": roll.botched, "left": spare.left}
    yield Fact("outcome", (headline, *after), data, tallies)
    if defence:
        harder = [_against(roll, difficulty)] if difficulty != defence.successes else []
        yield Show((headline, *_sides(roll, defence), *harder, *_helped(roll, defence), *after))
    else:
        yield Show((headline, _against(roll, difficulty), *_sides(roll), *_helped(roll), *after))


def race(rolls: Sequence[Roll]) -> Procedure[None]:
    winner, spare = book.race(*rolls)
    headline = Banner("A DRAW")
    tallies = [tally for roll in rolls for tally in _rolled(roll)]
    if winner is not None:
        spare = yield from _buy_off(rolls[winner], spare)
        headline = Banner(rolls[winner].pool.name, "WINS")
        tallies += [everyone.verdict(roll.pool.name, won=index == winner) for index, roll in enumerate(rolls)]
    consoled = [roll.pool.name for roll in book.consoled(rolls)]
    totals = [roll.successes for roll in rolls]
    data = {"successes": totals, "winner": None if winner is None else winner + 1, "left": spare.left}
    due = (Text(f"A Consolation is due to {name}.") for name in consoled)
    yield Fact("outcome", (headline, *_aftermath(spare), *due), data, tuple(tallies))
    briefly = f"Consolation: {', '.join(consoled)}" if consoled else ""
    yield Show((headline, *_sides(*rolls), *_helped(*rolls), *_aftermath(spare), *texts(briefly)))


def mixed(roll: Roll, tasks: Sequence[Task]) -> Procedure[None]:
    lines: list[Line] = [*_doubling(roll), figures(Rolled=roll.rolled)]
    for number, task in enumerate(tasks, 1):
        less = f"  less Enhancement {task.enhancement}" if task.enhancement else ""
        lines.append(Text(f"Task {number} takes {task.cost}:  Difficulty {task.difficulty}{less}"))
    yield Fact("successes", tuple(lines), {"successes": roll.rolled})
    met = yield from _tasks_met(roll, tasks)
    spare = yield from _buy_off(roll, book.spare_from_mixed(roll, tasks, met))
    after = _aftermath(spare)
    if all(met):
        headline = Banner("BOTH SUCCEED")
    else:
        headline = Banner(f"TASK {met.index(True) + 1} ONLY" if any(met) else _failure(roll))
        after += (_CONSOLATION,)
    data = {"success": met, "left": spare.left, "suffered": _levels(spare.suffered)}
    yield Fact("outcome", (headline, *after), data, _tallies(roll, won=any(met)))
    against = _against(roll, " + ".join(str(task.cost) for task in tasks))
    yield Show((headline, against, *_sides(roll), *after))


def _tasks_met(roll: Roll, tasks: Sequence[Task]) -> Procedure[list[bool]]:
    """Whether each task succeeds. The player chooses, if there is enough for either but not for both."""
    outcomes = book.mixed(roll, tasks)
    if len(outcomes) == 1:
        return outcomes[0]
    options = tuple((f"Task {number}", f"takes {task.cost}") for number, task in enumerate(tasks, 1))
    picked: int = yield Pick("task", "Enough for one. Which?", options, shows=(_dice(roll, "", _sum(roll)),))
    yield Fact("choice", texts(f"Chosen: task {picked + 1}"), {"task": picked + 1})
    return outcomes[picked]
