"""The odds before a roll."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.odds import Ways, chance, difference, summed
from rules.rustbelt.book.sides import DIE, Roller, Team


class Odds(NamedTuple):
    free: Fraction  # The chance of the Goal with no Price.
    price: Fraction | None  # The mean shortfall of the rolls that fall short, if any do.


def _own_performances(roller: Roller) -> Ways:
    if not roller.dice:
        return {roller.attribute: 1}
    # Of all the ways for the dice to show at most `best`, take away those where they all show less.
    return {
        best + roller.attribute: best**roller.dice - (best - 1) ** roller.dice for best in range(1, DIE + 1)
    }


@lru_cache(maxsize=32)
def performances(team: Team) -> Ways:
    """The number of ways that a team can roll each Performance."""
    return summed(map(_own_performances, team))


@lru_cache(maxsize=4)  # A roll replays its form, and so asks again for the odds that it has just shown.
def against_challenge(team: Team, challenge: int, *, opposed: Team = ()) -> Odds:
    """The odds of a check. The Performance of any `opposed` team is added to the Challenge."""
    targets = summed((performances(opposed), {challenge: 1}))
    return _odds(difference(performances(team), targets), needed=0)


def against_side(team: Team, other: Team, *, ties_win: bool) -> Odds:
    return _odds(difference(performances(team), performances(other)), needed=0 if ties_win else 1)


def _odds(margins: Ways, needed: int) -> Odds:
    short = {-margin: ways for margin, ways in margins.items() if margin < 0}
    price = Fraction(sum(gap * ways for gap, ways in short.items()), sum(short.values())) if short else None
    return Odds(chance(margins, lambda margin: margin >= needed), price)
