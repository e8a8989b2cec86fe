"""The conflicts that can be played again, and which of them is due.

The Rustbelt has no order of turns. A fight is instead one or more *pairings*, which run side by side and
are each rolled once a round. A conflict is a pairing until its scene ends, if it is orthogonal or somebody
has dealt damage in it. Any other is only kept for a rematch.
"""

from collections.abc import Mapping
from itertools import chain
from typing import Any, NamedTuple

from rules.edits import Address, Set
from rules.fight import DROPPED_AT
from rules.groups import Things
from rules.rustbelt.ledger import SCENE, Remembered
from rules.sheet import Edits
from rules.steps import Button, Sequel
from rules.table import Table

REMATCH = "rematch"  # This is the id of the action that plays one again.
_MOST_REMATCHES = 5
_MOST_KEPT = 9  # Each then has one digit.


class Contest(NamedTuple):
    main: str  # A kind of conflict or, with interference, "check".
    hindrance: str | None  # The interference's kind of conflict.
    challenge: int
    teams: tuple[tuple[Remembered, ...], ...]
    scene: int = 0  # It is a pairing during this scene.
    round: int = 0  # It was last rolled in this round.
    weapons: tuple[tuple[str, str], ...] = ()  # Each is a holder, and any weapon that they last hit with.
    play: int = 0  # It was last rolled in this play. Whoever has dropped out since is out of it for good.

    @property
    def holders(self) -> set[str]:
        return {each.holder for each in chain(*self.teams)}

    @property
    def as_typed(self) -> "Contest":
        """Without what has come of it."""
        return Contest(self.main, self.hindrance, self.challenge, self.teams)


def _contest(stored: Any) -> Contest:
    contest = Contest(*stored)
    teams = tuple(tuple(Remembered(*each) for each in team) for team in contest.teams)
    return contest._replace(teams=teams, weapons=tuple(dict(contest.weapons).items()))


CONTESTS = Things("conflicts", _contest)  # These belong to the table.


def _as_it_stands(table: Table, contest: Contest) -> Contest | None:
    """With everyone where they sit now, less any who have dropped out. None if it cannot be played."""
    teams = []
    for team in contest.teams:
        members = [each for each in team if table.sheet_of(each.holder).read(DROPPED_AT) <= contest.play]
        seats = table.seats_of(each.holder for each in members)
        if len(seats) < len(members):
            return None
        if members:
            teams.append(tuple(each._replace(seat=seat) for each, seat in zip(members, seats, strict=True)))
    needed = len(contest.teams) if contest.hindrance else 2
    return contest._replace(teams=tuple(teams)) if len(teams) >= needed else None


def _playable(table: Table) -> dict[str, Contest]:
    standing = {name: _as_it_stands(table, each) for name, each in table.own.values(CONTESTS).items()}
    return {name: each for name, each in standing.items() if each}


def is_running(table: Table, contest: Contest) -> bool:
    return contest.scene == table.own.number(*SCENE)


def running(table: Table) -> dict[str, Contest]:
    """The pairings, in the order that they began."""
    if not any(is_running(table, each) for each in table.own.values(CONTESTS).values()):
        return {}
    return {name: each for name, each in _playable(table).items() if is_running(table, each)}


def listed(table: Table) -> dict[str, Contest]:
    """The pairings, and then the other conflicts from the latest back."""
    others = {name: each for name, each in reversed(_playable(table).items()) if not is_running(table, each)}
    # Voiding a rematch of a rematch can leave one here twice.
    once = {each.as_typed: name for name, each in reversed(others.items())}
    rematches = [name for name in others if name in once.values()][:_MOST_REMATCHES]
    return running(table) | {name: others[name] for name in rematches}


def round_now(pairings: Mapping[str, Contest]) -> int:
    """The next round has begun once all have been rolled in this one."""
    rolled = {each.round for each in pairings.values()}
    return max(rolled, default=0) + (len(rolled) <= 1)


def due(pairings: Mapping[str, Contest]) -> list[str]:
    return [name for name, each in pairings.items() if each.round < round_now(pairings)]


def next_up(table: Table) -> Sequel | None:
    if not (pairings := running(table)):
        return None
    return Sequel(Button.ROLL, "Next", REMATCH, given=due(pairings)[0])


def round_of(table: Table, name: str | None) -> int:
    """The round that a conflict would be rolled in. A new one is in round 1 until round 2 is rolled."""
    pairings = running(table)
    if name in pairings:
        return max(round_now(pairings), pairings[name].round + 1)
    return round_now(pairings) if any(each.round > 1 for each in pairings.values()) else 1


def repeated(table: Table, contest: Contest) -> str | None:
    """The name of the pairing that is the same kind of conflict between the same characters, if one is."""
    for name, each in running(table).items():
        if (each.main, each.hindrance, each.holders) == (contest.main, contest.hindrance, contest.holders):
            return name
    return None


def make_room(table: Table, contest: Contest, replacing: str | None) -> Edits:
    """For a conflict that is no pairing yet. Whatever it repeats goes, and so do the oldest of too many."""
    kept, live = table.own.values(CONTESTS), running(table)
    same = [name for name, each in kept.items() if name == replacing or _is_same(table, each, contest)]
    spare = [name for name in reversed(kept) if name not in live and name not in same]
    room = min(_MOST_REMATCHES, _MOST_KEPT - len(live)) - 1
    gone = [*same, *spare[max(0, room) :], *list(live)[: max(0, -room)]]
    return [edit for name in gone for edit in table.own.remove(CONTESTS, name)]


def _is_same(table: Table, old: Contest, new: Contest) -> bool:
    return (_as_it_stands(table, old) or old).as_typed == new.as_typed


def keep(table: Table, name: str, contest: Contest) -> Edits:
    """A later round keeps its pairing, even if the first round is voided."""
    return [Set(Address(table.own.holder, CONTESTS.key, name), contest)]


def keep_weapons(table: Table, name: str, contest: Contest, used: Mapping[str, str]) -> Edits:
    """To deal damage makes a conflict a pairing."""
    weapons = tuple({**dict(contest.weapons), **used}.items())
    return keep(table, name, contest._replace(scene=table.own.number(*SCENE), weapons=weapons))


def forget(table: Table, holder: str) -> Edits:
    """Every conflict that this character was in."""
    names = (name for name, each in table.own.values(CONTESTS).items() if holder in each.holders)
    return [edit for name in names for edit in table.own.remove(CONTESTS, name)]
