"""Contests and conflicts, and the sum of their damage."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from rules.odds import percent
from rules.steps import Button, Fact, Offer, Ready, Show, Tally
from rules.vampire.book import Blow, Conflict, Pool, Tracker, Weapon
from rules.vampire.wording.simple_tests import STRIKING, dice_row, pairs_counted, tallies, undone
from rules.vampire.wording.trackers import damage_tally, drawn, severity
from rules.words import Banner, Line, Row, Text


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


def strike_ready(victim: str, blow: Blow) -> Ready:
    review = (Row(victim, f"takes {blow.points} {severity(blow.weapon.harm)}"), Text(damage_sum(blow)))
    return Ready("Damage", review=review, confirm="Mark it")


def damage_sum(blow: Blow, conflict: Conflict | None = None) -> str:
    how, rating = "Tie" if conflict and conflict.winner is None else "Margin", blow.weapon.rating
    halved = "" if blow.weapon.harm.aggravated else f",  halved to {blow.points}"
    weapon = f" + weapon {rating} = {blow.margin + rating}" if rating else ""
    return f"{how} {blow.margin}{weapon}{halved}"


def conflict_outcome(conflict: Conflict, marked: Mapping[int, Tracker], earlier: Conflict | None) -> Fact:
    """`marked` has the trackers that took damage, by place. Any `earlier` damage from this roll is undone."""
    rolls, won = conflict.rolls, conflict.winner
    undoes = earlier and (earlier.taken(0) or earlier.taken(1))
    lines: list[Line] = [Text("The damage above is undone.")] if undoes else []
    for roll in rolls:
        lines += [Row(roll.pool.name, f"Successes {roll.successes}"), *pairs_counted(roll)]
    lines.append(Banner("A TIE") if won is None else Banner(rolls[won].pool.name, "WINS"))
    for place, roll in enumerate(rolls):
        name = roll.pool.name
        if (result := conflict.result(place)) in STRIKING:
            lines.append(Text(f"{name}:  {STRIKING[result]}"))
        if place in marked and (blow := conflict.blow(1 - place)):
            harm = blow.weapon.harm
            lines.append(Text(damage_sum(blow, conflict)))
            lines.append(Text(f"{name} takes  {blow.points} {severity(harm)}"))
            lines += drawn(harm.track, marked[place])
    data = {
        "successes": [roll.successes for roll in rolls],
        "winner": None if won is None else won + 1,
        "taken": [conflict.taken(0), conflict.taken(1)],
    }
    return Fact(
        "outcome", tuple(lines), data, (*undone(_tallies(earlier) if earlier else ()), *_tallies(conflict))
    )


def conflict_shown(conflict: Conflict, marked: Mapping[int, Tracker]) -> Show:
    """What befell anyone comes before the dice, so that it is on the first screen."""
    won = conflict.winner
    score = " to ".join(map(str, sorted((roll.successes for roll in conflict.rolls), reverse=True)))
    headline = Row("A TIE", score, bold=True)
    if won is not None:
        headline = Row(conflict.rolls[won].pool.name, f"WINS {score}", bold=True)
    befell: list[Line] = []
    for place, roll in enumerate(conflict.rolls):
        words = [STRIKING.get(conflict.result(place), "").removesuffix(" WIN")]
        if place in marked:
            words += [f"takes {conflict.taken(place)}", "IMPAIRED" * marked[place].impaired]
        if said := ", ".join(filter(None, words)):
            befell.append(Text(f"{roll.pool.name}:  {said}"))
    return Show((headline, *befell, *map(dice_row, conflict.rolls)))


def _tallies(conflict: Conflict) -> list[Tally]:
    found: list[Tally] = []
    for place, roll in enumerate(conflict.rolls):
        found += tallies(roll, conflict.result(place))
        if blow := conflict.blow(1 - place):
            found.append(damage_tally(roll.pool.name, blow.weapon.harm, blow.points))
    return found
