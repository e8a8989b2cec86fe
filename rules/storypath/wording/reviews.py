"""What a form shows before its dice are thrown."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rules.odds import percent
from rules.steps import Ready
from rules.storypath.book import Drawback, Pool, Task
from rules.words import Line, Lines, Row, Text


def complications_listed(levels: Sequence[int]) -> str:
    return f"Complication{'s' * (len(levels) > 1)} {', '.join(map(str, levels))}"


def _pool_row(pool: Pool) -> Row:
    enhancement = f", Enhancement {pool.enhancement}" if pool.enhancement else ""
    if pool.helpers:
        enhancement = f", +{pool.enhancement}" * bool(pool.enhancement) + ", helped"
    return Row(pool.name, f"Pool {pool.size}{enhancement}")


def _extras(pool: Pool, later: Sequence[Drawback]) -> Lines:
    complications = (Text(complications_listed(pool.complications)),) if pool.complications else ()
    return (*complications, *(Text(f"Later: {each.kind} +{each.level}") for each in later))


def helping(pool: Pool) -> Lines:
    return (Row(f"Helps {pool.name}", f"Pool {pool.size}", small=True),)


def _helpers(helpers: Sequence[Pool]) -> Lines:
    """They take one line, since a form that uses all three buttons cannot turn to a second screen."""
    if len(helpers) > 1:
        return (Row(f"{len(helpers)} helpers", f"{sum(each.size for each in helpers)} dice"),)
    return tuple(Row(each.name, f"helps, Pool {each.size}") for each in helpers)


def challenge_ready(
    pool: Pool, difficulty: int, later: Sequence[Drawback], chance: Fraction, again: str
) -> Ready:
    ready = Ready("Challenge", f"{percent(chance)} to win", again=again)
    if extras := (*_helpers(pool.helpers), *_extras(pool, later)):
        added = f", +{pool.enhancement}" if pool.enhancement else ""
        own = Row(pool.name, f"Pool {pool.size}{added}, needs {difficulty}")
        return replace(ready, review=(own, *extras))
    tens = "add dice" if pool.again else "count double"
    return replace(ready, notes=(Text(f"Target {pool.target}, 10s {tens}"),))


def clash_ready(attacker: Pool, defender: Pool, later: Sequence[Drawback], chance: Fraction) -> Ready:
    review = (_pool_row(attacker), _pool_row(defender), *_extras(attacker, later))
    return Ready("Clash", f"Attacker {percent(chance)}", review=review)


def race_ready(pools: Sequence[Pool], chances: Sequence[Fraction]) -> Ready:
    review: list[Line] = []
    for pool, chance in zip(pools, chances, strict=True):
        complication = "".join(f", {complications_listed([level])}" for level in pool.complications)
        review += [_pool_row(pool), Text(f"{percent(chance)} to win{complication}", small=True)]
    return Ready("Race", review=tuple(review))


def mixed_ready(pool: Pool, tasks: Sequence[Task], later: Sequence[Drawback], chance: Fraction) -> Ready:
    review: list[Line] = [Row(pool.name, f"smaller Pool, {pool.size}")]
    for number, task in enumerate(tasks, 1):
        less = f" - {task.enhancement}" if task.enhancement else ""
        review.append(Row(f"Task {number}", f"Difficulty {task.difficulty}{less}"))
    return Ready("Mixed", f"{percent(chance)} both", review=(*review, *_extras(pool, later)), again="Next")
