"""The four kinds of action, each from its first key until its dice are down."""

from collections.abc import Mapping, Sequence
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
    pool, new_drawbacks = yield from forms.pool(table, seat, "actor")
    difficulty = yield replace(forms.difficulty(table, "actor"), legend="Then any Complications")
    pool = yield from forms.extras(table, pool, teamwork=True)
    chance = percent(odds.challenge(pool, difficulty))
    ready = Ready("Challenge", f"{chance} to win", again=again(table.sheet(pool.seat), forms.POOL))
    extras = (*_helpers(pool.helpers), *_extras(pool, new_drawbacks))
    if extras:
        added = f", +{pool.enhancement}" if pool.enhancement else ""
        own = Row(pool.name, f"{_dice(pool)}{added}, needs {difficulty}")
        ready = replace(ready, review=(own, *extras))
    yield ready
    harder = yield from drawbacks.offer(table, pool.seat, Kind.DIFFICULTY)
    aided = yield from drawbacks.offer(table, pool.seat, Kind.ANTAGONIST)
    yield from table.write(forms.DIFFICULTY, difficulty)

    [roll] = yield from _roll(table, [pool.enhanced_by(book.levels(aided))])
    yield from drawbacks.settle(table, harder + aided, new_drawbacks)
    if lines := results.enhancement(roll):
        yield Fact("enhancement", lines, {"enhancement": roll.pool.enhancement})
    yield from results.meet(roll, difficulty + book.levels(harder))


def _challenge_all(table: Table, party: Sequence[int]) -> Procedure[None]:
    size_field = partial(forms.size, table, prefix="party")
    sizes, difficulty = yield from everyone.pools_against(
        table, party, size_field, forms.difficulty(table, "party")
    )
    yield Ready(everyone.TITLE)
    yield from table.write(forms.DIFFICULTY, difficulty)
    rolls = yield from _roll(table, [pool_of(table, seat, size) for seat, size in sizes.items()])
    placings = [results.placing(roll, difficulty) for roll in rolls]
    yield from everyone.ranked(table, placings, f"Successes needed: {difficulty}")


def clash(table: Table) -> Procedure[None]:
    defenders_drawbacks = (Kind.DIFFICULTY, Kind.ANTAGONIST)  # Only the attacker can meet a Complication.
    first, second = yield from forms.two_pools(table, ("Who attacks?", "Who defends?"), defenders_drawbacks)
    attacker = yield from forms.extras(table, first.pool)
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
        complication = results.complications(pool.complications, lead=", ")
        review += [*_rows(pool), Text(f"{percent(chance)} to win{complication}", small=True)]
    yield Ready("Race", review=tuple(review))
    rolls = yield from _roll_two(table, (first, second), (), ())
    yield from results.race(rolls)


def mixed(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, "Who rolls?")
    (pool, new_drawbacks), tasks = yield from forms.tasks(table, seat)
    pool = yield from forms.extras(table, pool, mixed=True)
    review = [Row(pool.name, f"rolls {_dice(pool)}")]
    for number, task in enumerate(tasks, 1):
        less = f" - {task.enhancement}" if task.enhancement else ""
        review.append(Row(f"Task {number}", f"Pool {task.size}, needs {task.difficulty}{less}"))
    for level, on_task in pool.complications:
        review.append(Row(f"Complication {level}", f"task {on_task}" if on_task else "both tasks"))
    chance = percent(odds.challenge(pool, book.needed_for(tasks)))
    yield Ready("Mixed", f"{chance} both", review=(*review, *_to_come(new_drawbacks)))
    harder = yield from drawbacks.offer(table, pool.seat, Kind.DIFFICULTY)
    tasks[0] = tasks[0]._replace(difficulty=tasks[0].difficulty + book.levels(harder))

    [roll] = yield from _roll(table, [pool])
    yield from drawbacks.settle(table, harder, new_drawbacks)
    yield from results.mixed(roll, tasks)


def _dice(pool: Pool) -> str:
    return f"{pool.size} dice at {pool.target}+"


def _rows(pool: Pool) -> Lines:
    enhancement = f", +{pool.enhancement}" if pool.enhancement else ""
    return Row(pool.name, _dice(pool) + enhancement), *_helpers(pool.helpers)


def _extras(pool: Pool, later: Sequence[Drawback]) -> Lines:
    return *texts(results.complications(pool.complications)), *_to_come(later)


def _to_come(later: Sequence[Drawback]) -> Lines:
    return tuple(Text(f"Later: {drawback.kind} +{drawback.level}") for drawback in later)


def _helpers(helpers: Sequence[Pool]) -> Lines:
    return tuple(Row(each.name, f"helps, Pool {each.size}") for each in helpers)


def _roll(table: Table, pools: Sequence[Pool], roles: Sequence[str] = ()) -> Procedure[list[Roll]]:
    """Throw these pools and then their helpers', and return each pool's roll with the help added."""
    helpers = [helper for pool in pools for helper in pool.helpers]
    everybody = [*pools, *helpers]
    for pool in everybody:
        yield from table.sheet(pool.seat).write(forms.POOL, pool.size)
        yield from table.sheet(pool.seat).show(*OWN_TARGET)
    yield from table.write(LAST_SEAT, pools[0].seat)
    hands = [results.hand(pool, roles[index] if roles else "") for index, pool in enumerate(pools)]
    hands += [results.hand(helper, "helps") for helper in helpers]
    thrown = yield Throw(DIE, tuple(hands))
    faces = dict(zip(everybody, thrown, strict=True))
    return [Roll(_with_help(pool, faces), faces[pool]) for pool in pools]


def _with_help(pool: Pool, faces: Mapping[Pool, tuple[int, ...]]) -> Pool:
    """Add what the helpers give to the pool's Enhancement. Each helper keeps their part as their own."""
    helpers = []
    for helper in pool.helpers:
        given = book.help_given(Roll(helper, faces[helper]).rolled)
        helpers.append(helper.enhanced_by(given))
    in_all = sum(helper.enhancement for helper in helpers)
    return replace(pool, helpers=tuple(helpers)).enhanced_by(in_all)


def _roll_two(
    table: Table, entered: Sequence[forms.Entered], roles: Sequence[str], taken: Sequence[Drawback]
) -> Procedure[list[Roll]]:
    """Offer two sides any drawbacks beyond those already `taken`, then throw and print their totals."""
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
