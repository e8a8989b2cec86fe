"""The four kinds of action, each from its first key until its dice are down."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules import everyone
from rules.odds import percent
from rules.seating import LAST_SEAT, again, enter_seat
from rules.steps import Fact, Gist, Procedure, Ready, Throw
from rules.storypath import book, drawbacks, forms, odds, results
from rules.storypath.book import DIE, Drawback, Kind, Pool, Roll
from rules.storypath.settings import OWN_TARGET, pool_of
from rules.table import Table
from rules.words import Line, Lines, Row, Text, texts


def challenge(table: Table) -> Procedure[None]:
    if party := (yield from everyone.party(table)):
        return (yield from _challenge_all(table, party))
    seat = yield from enter_seat(table, "Who rolls?", legend="# menu: clash, race, dice, sheets")
    pool, new = yield from forms.pool(table, seat, "actor")
    difficulty = yield replace(forms.difficulty(table, "actor"), legend="Then any Complications")
    pool = yield from forms.extras(table, pool, teamwork=True)
    chance = percent(odds.challenge(pool, difficulty))
    ready = Ready("Challenge", f"{chance} to win", again=again(table.sheet(pool.seat), forms.POOL))
    if extras := (*_helpers(pool.helpers), *_extras(pool, new)):
        added = f", +{pool.enhancement}" if pool.enhancement else ""
        own = Row(pool.name, f"{_dice(pool)}{added}, needs {difficulty}")
        ready = replace(ready, review=(own, *extras))
    yield ready
    harder = yield from drawbacks.offer(table, pool.seat, Kind.DIFFICULTY)
    aided = yield from drawbacks.offer(table, pool.seat, Kind.ANTAGONIST)
    yield from table.write(forms.DIFFICULTY, difficulty)

    [roll] = yield from _roll(table, [pool.enhanced_by(book.levels(aided))])
    yield from drawbacks.settle(table, harder + aided, new)
    if lines := results.enhancement(roll):
        yield Fact("enhancement", lines, {"enhancement": roll.pool.enhancement})
    yield from results.meet(roll, difficulty + book.levels(harder))


def _challenge_all(table: Table, party: Sequence[int]) -> Procedure[None]:
    fields = partial(forms.size, table, key="party"), forms.difficulty(table, "party")
    sizes, difficulty = yield from everyone.pools_against(table, party, *fields)
    yield Ready(everyone.TITLE)
    yield from table.write(forms.DIFFICULTY, difficulty)
    rolls = yield from _roll(table, [pool_of(table, seat, size) for seat, size in sizes.items()])
    placings = [results.placing(roll, difficulty) for roll in rolls]
    yield from everyone.ranked(table, placings, f"Successes needed: {difficulty}")


def clash(table: Table) -> Procedure[None]:
    first, second = yield from forms.two_pools(table, ("Who attacks?", "Who defends?"), tuple(Kind)[1:])
    attacker = yield from forms.extras(table, first.pool, teamwork=False)
    review = (*_rows(attacker), *_rows(second.pool), *_extras(attacker, first.drawbacks + second.drawbacks))
    wins = Row(attacker.name, f"{percent(odds.clash(attacker, second.pool))} to win")
    yield Ready("Clash", review=(*review, wins))
    harder = yield from drawbacks.offer(table, attacker.seat, Kind.DIFFICULTY)
    entered = (first._replace(pool=attacker), second)
    attack, defence = yield from _roll_two(table, entered, ("attacks", "defends"), harder)
    yield from results.meet(attack, book.opposition(defence.successes) + book.levels(harder), defence)


def race(table: Table) -> Procedure[None]:
    first, second = yield from forms.two_pools(table, ("Who races?", "Against whom?"), tuple(Kind))
    review: list[Line] = []
    for pool, chance in zip((first.pool, second.pool), odds.race(first.pool, second.pool), strict=True):
        complication = results.complications(pool.complications, ", ")
        review += [*_rows(pool), Text(f"{percent(chance)} to win{complication}", small=True)]
    yield Ready("Race", review=tuple(review))
    yield from results.race((yield from _roll_two(table, (first, second), (), ())))


def mixed(table: Table) -> Procedure[None]:
    (pool, new), tasks = yield from forms.tasks(table, (yield from enter_seat(table, "Who rolls?")))
    pool = yield from forms.extras(table, pool, teamwork=False)
    review = [Row(pool.name, f"rolls {_dice(pool)}")]
    for number, task in enumerate(tasks, 1):
        less = f" - {task.enhancement}" if task.enhancement else ""
        review.append(Row(f"Task {number}", f"Pool {task.size}, needs {task.difficulty}{less}"))
    chance = percent(odds.challenge(pool, book.needed_for(tasks)))
    yield Ready("Mixed", f"{chance} both", review=(*review, *_extras(pool, new)))
    harder = yield from drawbacks.offer(table, pool.seat, Kind.DIFFICULTY)
    tasks[0] = tasks[0]._replace(difficulty=tasks[0].difficulty + book.levels(harder))

    [roll] = yield from _roll(table, [pool])
    yield from drawbacks.settle(table, harder, new)
    yield from results.mixed(roll, tasks)


def _dice(pool: Pool) -> str:
    return f"{pool.size} dice at {pool.target}+"


def _rows(pool: Pool) -> Lines:
    enhancement = f", +{pool.enhancement}" if pool.enhancement else ""
    return Row(pool.name, _dice(pool) + enhancement), *_helpers(pool.helpers)


def _extras(pool: Pool, later: Sequence[Drawback]) -> Lines:
    return texts(results.complications(pool.complications), *(f"Later: {d.kind} +{d.level}" for d in later))


def _helpers(helpers: Sequence[Pool]) -> Lines:
    return tuple(Row(each.name, f"helps, Pool {each.size}") for each in helpers)


def _roll(table: Table, pools: Sequence[Pool], roles: Sequence[str] = ()) -> Procedure[list[Roll]]:
    """Helpers roll after those whom they help. What each gives is their own Enhancement, and the roll's."""
    everybody = [*pools, *(helper for pool in pools for helper in pool.helpers)]
    for pool in everybody:
        yield from table.sheet(pool.seat).write(forms.POOL, pool.size)
        yield from table.sheet(pool.seat).show(*OWN_TARGET)
    yield from table.write(LAST_SEAT, pools[0].seat)
    roles = [*(roles or [""] * len(pools)), *["helps"] * len(everybody)]
    dice = dict(zip(everybody, (yield Throw(DIE, tuple(map(results.hand, everybody, roles)))), strict=True))
    rolls = []
    for pool in pools:
        helpers = tuple(it.enhanced_by(book.help_given(Roll(it, dice[it]).rolled)) for it in pool.helpers)
        helped = replace(pool, helpers=helpers).enhanced_by(sum(each.enhancement for each in helpers))
        rolls.append(Roll(helped, dice[pool]))
    return rolls


def _roll_two(
    table: Table, entered: Sequence[forms.Entered], roles: Sequence[str], taken: Sequence[Drawback]
) -> Procedure[list[Roll]]:
    pools = []
    for pool, _ in entered:
        aided = yield from drawbacks.offer(table, pool.seat, Kind.ANTAGONIST)
        pools.append(pool.enhanced_by(book.levels(aided)))
        taken = [*taken, *aided]
    rolls = yield from _roll(table, pools, roles)
    yield from drawbacks.settle(table, taken, [drawback for each in entered for drawback in each.drawbacks])
    yield Gist(" v ".join(pool.name for pool in pools))
    for roll in rolls:
        yield results.total(roll)
    return rolls
