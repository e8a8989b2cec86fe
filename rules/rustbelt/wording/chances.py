"""Before a roll: who rolls what, and their odds."""

from collections.abc import Sequence

from rules.odds import percent
from rules.rustbelt.book.sides import Roller, Team
from rules.rustbelt.odds import Odds, against_challenge, against_side
from rules.rustbelt.wording.sums import UNNAMED, reminders
from rules.steps import Ready
from rules.words import Lines, Row, Text


def _pool(roller: Roller) -> str:
    if roller.effect:
        return f"{roller.attribute_name}, value {roller.attribute}"
    attribute = "Score" if roller.attribute_name == UNNAMED else roller.attribute_name
    return f"{attribute} {roller.attribute}, {roller.dice} {'dice' if roller.advantage else 'die'}"


def so_far(team: Team) -> Lines:
    """Those whom an ally joins."""
    first, *others = team
    return (Row(f"+ {first.name}", f"and {len(others)} more" if others else _pool(first), small=True),)


def against(challenge: int | None) -> Lines:
    """It keeps the Challenge in view in the rows of the form that come after its own."""
    return (Text(f"Against Challenge {challenge}", small=True),) if challenge else ()


def _price(odds: Odds) -> str:
    return f"{float(odds.price or 0):.1f}"


def ready_for_check(title: str, team: Team, challenge: int, *, opposed: Team = ()) -> Ready:
    odds = against_challenge(team, challenge, opposed=opposed)
    # The words are the same for a sure thing, so that a half-typed Challenge redraws only the number.
    note = f"If short, Price about {_price(odds)}"
    return Ready(title, f"{percent(odds.free)} pass", notes=(Text(note),))


def ready_for_conflict(title: str, teams: Sequence[Team], *notes: Text, ties_win: bool = False) -> Ready:
    """The sides as typed. With just two, each has its chance of the higher roll and its mean shortfall."""
    if len(teams) != 2:
        return Ready(title, review=(*listing(teams), *notes))
    odds = [against_side(team, other, ties_win=ties_win) for team, other in (teams, teams[::-1])]
    prices = Text(
        f"Likely Price: {' or '.join(_price(each) for each in odds if each.price) or 0}", small=True
    )
    sides = listing(teams, [f": {percent(each.free)}" for each in odds])
    corner = "% to lead or tie" if ties_win else "% to lead"
    return Ready(title, review=(*sides, *notes, prices), review_corner=corner)


def listing(teams: Sequence[Team], chances: Sequence[str] = ()) -> Lines:
    """A side's chance goes on the line of its first member."""
    rows = []
    for (first, *allies), chance in zip(teams, chances or [""] * len(teams), strict=True):
        rows += [Row(first.name, f"{_pool(first)}{chance}"), *(Row(f"+ {a.name}", _pool(a)) for a in allies)]
    return (*rows, *reminders(roller for team in teams for roller in team))
