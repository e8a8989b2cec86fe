"""Contests and conflicts, and the sum of their damage."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.odds import percent
from rules.steps import Button, Fact, Offer, Ready, Show, Tally
from rules.vampire.book import (
    Blow,
    Conflict,
    Pool,
    Roll,
    Tracker,
    Weapon,
)
from rules.vampire.wording.simple_tests import STRIKING, hand, pairs_counted
from rules.vampire.wording.trackers import damage_tally, drawn, severity
from rules.words import Banner, Dice, Line, Row, Text


def penalty(lost: int) -> Fact:
    return Fact(
        "penalty", (Text(f"Defending again: {lost} {'die' if lost == 1 else 'dice'} less"),), {"dice": lost}
    )


def conflict_ready(
    pools: Sequence[Pool], weapons: Sequence[Weapon], chances: Sequence[Fraction], lost: int
) -> Ready:
    review: list[Line] = []
    for place, (pool, chance) in enumerate(zip(pools, chances, strict=True)):
        weapon = f", Weapon {weapons[place].rating}" if place < len(weapons) else ""
        review += [
            Row(pool.name, f"{percent(chance)} to win"),
            Text(f"Pool {pool.size}, Hunger {pool.hunger}{weapon}"),
        ]
    if lost:
        review[-1] = Text(f"Pool {pools[1].size + lost} - {lost}, defending again")
    return Ready(("Contest", "Attack", "Both attack")[len(weapons)], review=tuple(review))


def after_conflict(rerollers: Iterable[tuple[Button, Pool]]) -> Offer:
    """The tabs must be short, since a third may be turning through the dice."""
    tabs = ((button, f"Reroll {pool.name.removeprefix('Seat ')}") for button, pool in rerollers)
    return Offer("willpower", tuple(tabs))


def _damage_sum(conflict: Conflict, blow: Blow) -> str:
    how, rating = "Tie" if conflict.winner is None else "Margin", blow.weapon.rating
    halved = "" if blow.weapon.harm.aggravated else f",  halved to {blow.points}"
    return f"{how} {blow.margin} + weapon {rating} = {blow.margin + rating}{halved}"


def conflict_outcome(conflict: Conflict, marked: Mapping[int, Tracker], earlier: Conflict | None) -> Fact:
    """`marked` has the trackers that took damage, by place. Any `earlier` damage from this roll is undone."""
    rolls, won = conflict.rolls, conflict.winner
    undone = [tally._replace(amount=-tally.amount) for tally in _tallies(earlier)] if earlier else []
    lines: list[Line] = [Text("The damage above is undone.")] if undone else []
    for roll in rolls:
        lines += [Row(roll.pool.name, f"Successes {roll.successes}"), *pairs_counted(roll)]
    lines.append(Banner("A TIE") if won is None else Banner(rolls[won].pool.name, "WINS"))
    for place, roll in enumerate(rolls):
        name = roll.pool.name
        if (result := conflict.result(place)) in STRIKING:
            lines.append(Text(f"{name}:  {STRIKING[result]}"))
        if place in marked and (blow := conflict.blow(1 - place)):
            harm = blow.weapon.harm
            lines.append(Text(_damage_sum(conflict, blow)))
            lines.append(Text(f"{name} takes  {blow.points} {severity(harm)} {harm.track}"))
            lines += drawn(f"{name}  {harm.track}", marked[place])
    data = {
        "successes": [roll.successes for roll in rolls],
        "winner": None if won is None else won + 1,
        "taken": [conflict.taken(0), conflict.taken(1)],
    }
    return Fact("outcome", tuple(lines), data, (*undone, *_tallies(conflict)))


def conflict_shown(conflict: Conflict, marked: Mapping[int, Tracker]) -> Show:
    """What befell anyone comes before the dice, so that it is on the first screen."""
    won = conflict.winner
    headline = Row("A TIE", bold=True)
    if won is not None:
        deals = f", deals {conflict.taken(1 - won)}" if 1 - won in marked else ""
        headline = Row(conflict.rolls[won].pool.name, f"WINS{deals}", bold=True)
    befell: list[Line] = []
    sums: list[Line] = []
    for place, roll in enumerate(conflict.rolls):
        if (result := conflict.result(place)) in STRIKING:
            befell.append(Row(roll.pool.name, STRIKING[result]))
        if place in marked and (blow := conflict.blow(1 - place)):
            impaired = ["IMPAIRED"] if marked[place].impaired else []
            if words := ([f"takes {blow.points}"] if won is None else []) + impaired:
                befell.append(Row(roll.pool.name, ", ".join(words)))
            sums.append(Text(_damage_sum(conflict, blow), small=True))
    return Show((headline, *befell, *map(_dice_row, conflict.rolls), *sums))


def _dice_row(roll: Roll) -> Dice:
    hungry = frozenset(range(len(roll.plain), len(roll.faces)))
    return replace(
        hand(roll.pool).dice(roll.faces, roll.pool.name), total=str(roll.successes), special=hungry
    )


def _tallies(conflict: Conflict) -> list[Tally]:
    blows = ((roll.pool.name, conflict.blow(1 - place)) for place, roll in enumerate(conflict.rolls))
    return [damage_tally(name, blow.weapon.harm, blow.points) for name, blow in blows if blow and blow.points]
