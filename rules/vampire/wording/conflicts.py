"""Contests and conflicts, and the sum of their damage."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from rules.odds import percent
from rules.steps import Button, Fact, Offer, Procedure, Ready, Show, Tally
from rules.vampire.book import Blow, Conflict, Pool, Tracker, Weapon
from rules.vampire.wording.simple_tests import STRIKING, dice_row, pairs_counted, tallies, undone
from rules.vampire.wording.trackers import damage_tally, drawn, severity
from rules.words import Banner, Line, Row, Text


def penalty(lost: int) -> Fact:
    words = Text(f"Defending again: {lost} {'die' if lost == 1 else 'dice'} less")
    return Fact("penalty", (words,), {"dice": lost})


def conflict_ready(
    pools: Sequence[Pool], weapons: Sequence[Weapon], chances: Sequence[Fraction], lost: int
) -> Ready:
    review: list[Line] = []
    for place, (pool, chance) in enumerate(zip(pools, chances, strict=True)):
        weapon = f", Weapon {weapons[place].rating}" if place < len(weapons) else ""
        review.append(Row(pool.name, f"{percent(chance)} to win"))
        review.append(Text(f"Pool {pool.size}, Hunger {pool.hunger}{weapon}"))
    if lost:
        review[-1] = Text(f"Pool {pools[1].size + lost} - {lost}, defending again")
    return Ready(("Contest", "Attack", "Both attack")[len(weapons)], review=tuple(review))


def after_conflict(rerollers: Iterable[tuple[Button, Pool]]) -> Offer:
    """The tabs must be short, since there is a third."""
    tabs = ((button, f"Reroll {pool.name.removeprefix('Seat ')}") for button, pool in rerollers)
    return Offer("willpower", tuple(tabs))


def strike_ready(victim: str, blow: Blow) -> Ready:
    review = (Row(victim, f"takes {blow.points} {severity(blow.weapon.harm)}"), Text(damage_sum(blow)))
    return Ready("Damage", review=review, confirm="Mark it")


def damage_sum(blow: Blow, conflict: Conflict | None = None) -> str:
    how, rating = "Tie" if conflict and conflict.winner is None else "Margin", blow.weapon.rating
    halved = "" if blow.weapon.harm.aggravated else f",  halved to {blow.points}"
    weapon = f" + weapon {rating} = {blow.margin + rating}" if rating else ""
    return f"{how} {blow.margin}{weapon}{halved}"


def outcome(conflict: Conflict, marked: Mapping[int, Tracker], earlier: Conflict | None) -> Procedure[None]:
    """`marked` has the trackers that took damage, by place. Any `earlier` damage from this roll is undone."""
    rolls, won = conflict.rolls, conflict.winner
    successes, taken = [roll.successes for roll in rolls], [conflict.taken(0), conflict.taken(1)]
    undoes = earlier and (earlier.taken(0) or earlier.taken(1))
    lines: list[Line] = [Text("The damage above is undone.")] if undoes else []
    for roll in rolls:
        lines += [Row(roll.pool.name, f"Successes {roll.successes}"), *pairs_counted(roll)]
    name, verb = ("A TIE", "") if won is None else (rolls[won].pool.name, "WINS")
    lines.append(Banner(name, verb))
    # What befell anyone comes before the dice, so that it is on the first screen.
    shown: list[Line] = [Row(name, f"{verb} {max(successes)} to {min(successes)}".strip(), bold=True)]
    for place, roll in enumerate(rolls):
        name, striking = roll.pool.name, STRIKING.get(conflict.result(place), "")
        lines += [Text(f"{name}:  {striking}")] if striking else []
        befell = [striking.removesuffix(" WIN")]
        if place in marked and (blow := conflict.blow(1 - place)):
            takes = Text(f"{name} takes  {blow.points} {severity(blow.weapon.harm)}")
            lines += [Text(damage_sum(blow, conflict)), takes, *drawn(blow.weapon.harm.track, marked[place])]
            befell += [f"takes {blow.points}", "IMPAIRED" * marked[place].impaired]
        shown += [Text(f"{name}:  {', '.join(filter(None, befell))}")] if any(befell) else []
    data = {"successes": successes, "winner": None if won is None else won + 1, "taken": taken}
    counted = (*undone(_tallies(earlier) if earlier else ()), *_tallies(conflict))
    yield Fact("outcome", tuple(lines), data, counted)
    yield Show((*shown, *map(dice_row, rolls)))


def _tallies(conflict: Conflict) -> list[Tally]:
    found: list[Tally] = []
    for place, roll in enumerate(conflict.rolls):
        found += tallies(roll, conflict.result(place))
        if blow := conflict.blow(1 - place):
            found.append(damage_tally(roll.pool.name, blow.weapon.harm, blow.points))
    return found
