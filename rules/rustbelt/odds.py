"""The odds before a roll."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.odds import Ways, chance, difference, summed
from rules.rustbelt.book.sides import DIE, Team


class Odds(NamedTuple):
    free: Fraction  # This is the chance of the Goal with no Price.
    price: Fraction | None  # This is the mean shortfall of the rolls that fall short, if any do.


@lru_cache(maxsize=32)
def performances(team: Team) -> Ways:
    # Of all the ways for n dice to show at most `best`, take away those where they all show less.
    return summed(
        {best + roller.attribute: best**dice - (best - 1) ** dice for best in range(1, DIE + 1)}
        if dice
        else {roller.attribute: 1}
        for roller in team
        for dice in [roller.dice]
    )


@lru_cache(maxsize=4)  # A roll replays its form, and so asks again for the odds that it has just shown.
def against_challenge(team: Team, challenge: int, *, opposed: Team = ()) -> Odds:
    """The Performance of `opposed` is added to the Challenge."""
    return _odds(difference(performances(team), summed((performances(opposed), {challenge: 1}))), needed=0)


def against_side(team: Team, other: Team, *, ties_win: bool) -> Odds:
    return _odds(difference(performances(team), performances(other)), needed=0 if ties_win else 1)


def _odds(margins: Ways, needed: int) -> Odds:
    short = {-margin: ways for margin, ways in margins.items() if margin < 0}
    price = Fraction(sum(gap * ways for gap, ways in short.items()), sum(short.values())) if short else None
    return Odds(chance(margins, lambda margin: margin >= needed), price)
