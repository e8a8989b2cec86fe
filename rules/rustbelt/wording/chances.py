"""The last screen before a roll: who rolls, and their odds."""

from collections.abc import Sequence

from rules.odds import percent
from rules.rustbelt.book.sides import Team, team_name
from rules.rustbelt.odds import Odds, against_challenge, against_side
from rules.steps import Ready
from rules.words import Line, Lines, Row, Text


def _otherwise(odds: Odds) -> str:
    return "never short" if odds.price is None else f"else Price ~{float(odds.price):.1f}"


def ready_for_check(title: str, team: Team, challenge: int, *, opposed: Team = ()) -> Ready:
    odds = against_challenge(team, challenge, opposed=opposed)
    return Ready(title, percent(odds.free), notes=(Text(_otherwise(odds)),))


def review(teams: Sequence[Team], *, ties_win: bool = False) -> Lines:
    """The sides as typed, with the odds when there are just two."""
    if len(teams) == 2:
        lines: list[Line] = []
        for team, other in (teams, teams[::-1]):
            odds = against_side(team, other, ties_win=ties_win)
            lines += [
                Row(team_name(team), percent(odds.free)),
                Row(_pools(team), _otherwise(odds), small=True),
            ]
        return tuple(lines)
    return listing(teams)


def listing(teams: Sequence[Team]) -> Lines:
    if len(teams) <= 4 and all(len(team) <= 2 for team in teams):
        return tuple(Row(team_name(team), _pools(team)) for team in teams)
    sides = (" & ".join(f"{r.seat}:{r.attribute}/{r.advantage}" for r in team) for team in teams)
    return (Text(" v ".join(sides), small=True),)


def _pools(team: Team) -> str:
    if len(team) == 1:
        return f"{team[0].attribute}, Adv {team[0].advantage}"
    return " & ".join(f"{roller.attribute}/{roller.advantage}" for roller in team)
