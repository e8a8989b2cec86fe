"""Before a roll: who rolls what, and their odds."""

from collections.abc import Sequence
from itertools import chain

from rules.odds import percent
from rules.rustbelt.book.sides import Roller, Team, team_name
from rules.rustbelt.odds import Odds, against_challenge, against_side
from rules.rustbelt.wording.sums import UNNAMED, reminders
from rules.steps import Ready
from rules.words import Lines, Row, Text

_ALL_AGAINST_ALL = Text("All against all. Roll separate fights one at a time.", small=True)


def _numbers(roller: Roller) -> str:
    if roller.effect:
        return f"{roller.attribute_name}, value {roller.attribute}"
    attribute = "Score" if roller.attribute_name == UNNAMED else roller.attribute_name
    return f"{attribute} {roller.attribute}, Adv {roller.advantage}"


def team_so_far(team: Team) -> Lines:
    """A row for the team that an ally is joining."""
    first, *others = team
    return (Row(f"+ {first.name}", f"and {len(others)} more" if others else _numbers(first), small=True),)


def against(challenge: int | None) -> Lines:
    """A line that keeps a typed Challenge in view, for the later rows of its form."""
    return (Text(f"Against Challenge {challenge}", small=True),) if challenge else ()


def _price(odds: Odds) -> str:
    return str(round(odds.price or 0))


def ready_for_check(title: str, team: Team, challenge: int, *, opposed: Team = ()) -> Ready:
    odds = against_challenge(team, challenge, opposed=opposed)
    # The words are the same for a sure thing, so that a half-typed Challenge redraws only the number.
    note = f"If short, Price about {_price(odds)}"
    return Ready(title, f"{percent(odds.free)} pass", notes=(Text(note),))


def ready_for_conflict(title: str, teams: Sequence[Team], *notes: Text, ties_win: bool = False) -> Ready:
    """A review of the sides. With just two, each has its chance of needing no Push and its mean shortfall."""
    if len(teams) != 2:
        return Ready(title, review=(*listing(teams), *notes, _ALL_AGAINST_ALL))
    chances = []
    for team, other in (teams, teams[::-1]):
        odds = against_side(team, other, ties_win=ties_win)
        price = f", or pays ~{_price(odds)}" if odds.price else ""
        chances.append(Row(team_name(team), f"leads {percent(odds.free)}{price}", small=True))
    return Ready(title, review=(*listing(teams), *chances, *notes))


def ready_for_round(teams: Sequence[Team], number: int, *, ties_win: bool) -> Ready:
    """A review of a later round between two sides. Their odds have been seen once, and so go in the title."""
    odds = against_side(teams[0], teams[1], ties_win=ties_win)
    return Ready(
        f"{teams[0][0].name} leads {percent(odds.free)}",
        f"round {number}",
        review=listing(teams, seated=True),
    )


def _members(team: Team, *, seated: bool) -> Lines:
    names = [f"{each.seat} {each.name}" if seated else each.name for each in team]
    first, *allies = zip(names, map(_numbers, team), strict=True)
    return Row(*first), *(Row(f"+ {name}", numbers) for name, numbers in allies)


def listing(teams: Sequence[Team], *, seated: bool = False) -> Lines:
    """Each roller's numbers. If they are `seated`, their seat stands before their name."""
    rows = (row for team in teams for row in _members(team, seated=seated))
    return *rows, *reminders(chain(*teams), small=True)
