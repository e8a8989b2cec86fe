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

REMATCH = "rematch"  # The id of the action that plays a kept conflict again.
_MOST_REMATCHES = 5
_MOST_KEPT = 9  # One digit then picks any of them.


class KeptConflict(NamedTuple):
    """A conflict as the table's sheet keeps it: what was typed, and when it was last rolled."""

    main: str  # A kind of conflict or, with interference, "check".
    hindrance: str | None  # The interference's kind of conflict.
    challenge: int
    teams: tuple[tuple[Remembered, ...], ...]
    scene: int = 0  # The scene during which it is a pairing, or 0.
    round: int = 0  # The round in which it was last rolled.
    weapons: tuple[tuple[str, str], ...] = ()  # Each is a holder, and any weapon that they last hit with.
    play: int = 0  # The play in which it was last rolled. Whoever has dropped out since is out for good.

    @property
    def title(self) -> str:
        return "Interference" if self.hindrance else self.main.capitalize()

    @property
    def holders(self) -> set[str]:
        return {each.holder for each in chain(*self.teams)}

    @property
    def as_typed(self) -> "KeptConflict":
        """The conflict without its scene, round, weapons and play, for comparing with another."""
        return KeptConflict(self.main, self.hindrance, self.challenge, self.teams)


def _load(stored: Any) -> KeptConflict:
    conflict = KeptConflict(*stored)
    teams = tuple(tuple(Remembered(*each) for each in team) for team in conflict.teams)
    return conflict._replace(teams=teams, weapons=tuple(dict(conflict.weapons).items()))


KEPT = Things("conflicts", _load)  # This group is on the table's own sheet.


def _as_it_stands(table: Table, conflict: KeptConflict) -> KeptConflict | None:
    """The conflict with everyone where they sit now, less any who have dropped out.

    Returns None if it cannot be played, because somebody has no seat or too few sides are left.
    """
    teams = []
    for team in conflict.teams:
        members = [each for each in team if table.sheet_of(each.holder).read(DROPPED_AT) <= conflict.play]
        seats = table.seats_of(each.holder for each in members)
        if len(seats) < len(members):
            return None
        if members:
            teams.append(tuple(each._replace(seat=seat) for each, seat in zip(members, seats, strict=True)))
    needed = len(conflict.teams) if conflict.hindrance else 2
    return conflict._replace(teams=tuple(teams)) if len(teams) >= needed else None


def _playable(table: Table) -> dict[str, KeptConflict]:
    standing = {name: _as_it_stands(table, each) for name, each in table.own.values(KEPT).items()}
    return {name: each for name, each in standing.items() if each}


def is_running(table: Table, conflict: KeptConflict) -> bool:
    return conflict.scene == table.own.number(*SCENE)


def running(table: Table) -> dict[str, KeptConflict]:
    """The pairings, in the order that they began."""
    # Every result asks for these, so the seats are looked up only in a fight.
    if not any(is_running(table, each) for each in table.own.values(KEPT).values()):
        return {}
    return {name: each for name, each in _playable(table).items() if is_running(table, each)}


def listed(table: Table) -> dict[str, KeptConflict]:
    """The pairings, and then the other conflicts from the latest back."""
    others = {name: each for name, each in reversed(_playable(table).items()) if not is_running(table, each)}
    # Voiding a rematch of a rematch can leave a conflict kept twice. Only its latest copy is listed.
    latest = {each.as_typed: name for name, each in reversed(others.items())}
    rematches = [name for name in others if name in latest.values()][:_MOST_REMATCHES]
    return running(table) | {name: others[name] for name in rematches}


def round_now(pairings: Mapping[str, KeptConflict]) -> int:
    """The round that the fight is in. Once every pairing has been rolled in a round, the next has begun."""
    rounds = {each.round for each in pairings.values()}
    latest = max(rounds, default=0)
    return latest if len(rounds) > 1 else latest + 1


def due(pairings: Mapping[str, KeptConflict]) -> list[str]:
    """The names of the pairings that have yet to be rolled in this round."""
    return [name for name, each in pairings.items() if each.round < round_now(pairings)]


def next_up(table: Table) -> Sequel | None:
    """The sequel that plays the first pairing that is due, if a fight is on."""
    pairings = running(table)
    if not pairings:
        return None
    return Sequel(Button.ROLL, "Next", REMATCH, given=due(pairings)[0])


def round_of(table: Table, name: str | None) -> int:
    """The round that a conflict would be rolled in. A new one is in round 1 until round 2 is rolled."""
    pairings = running(table)
    if name in pairings:
        return max(round_now(pairings), pairings[name].round + 1)
    return round_now(pairings) if any(each.round > 1 for each in pairings.values()) else 1


def same_pairing(table: Table, conflict: KeptConflict) -> str | None:
    """The name of the pairing that is the same kind of conflict between the same characters, if one is."""
    for name, each in running(table).items():
        if (each.main, each.hindrance, each.holders) == (conflict.main, conflict.hindrance, conflict.holders):
            return name
    return None


def make_room(table: Table, conflict: KeptConflict, replacing: str | None) -> Edits:
    """Before a new conflict is kept, remove any that it repeats or replaces, and the oldest of too many."""
    kept = table.own.values(KEPT)
    pairings = list(running(table))
    same = [name for name, each in kept.items() if name == replacing or _is_same(table, each, conflict)]
    rematches = [name for name in reversed(kept) if name not in pairings and name not in same]
    room = (
        min(_MOST_REMATCHES, _MOST_KEPT - len(pairings)) - 1
    )  # The new conflict takes one line of the list.
    if room >= 0:
        return _remove(table, same + rematches[room:])
    # The pairings alone fill the list, so the oldest of them must go too.
    return _remove(table, same + rematches + pairings[:-room])


def _remove(table: Table, names: list[str]) -> Edits:
    return [edit for name in names for edit in table.own.remove(KEPT, name)]


def _is_same(table: Table, old: KeptConflict, new: KeptConflict) -> bool:
    return (_as_it_stands(table, old) or old).as_typed == new.as_typed


def keep(table: Table, name: str, conflict: KeptConflict) -> Edits:
    """Keep a conflict under this name.

    The edit makes the value if it is not there, so that a later round stands when the first is voided.
    """
    return [Set(Address(table.own.holder, KEPT.key, name), conflict)]


def keep_weapons(table: Table, name: str, conflict: KeptConflict, used: Mapping[str, str]) -> Edits:
    """Keep the weapon that each holder has `used`. Dealing damage also makes the conflict a pairing."""
    weapons = tuple({**dict(conflict.weapons), **used}.items())
    return keep(table, name, conflict._replace(scene=table.own.number(*SCENE), weapons=weapons))


def forget(table: Table, holder: str) -> Edits:
    """Remove every kept conflict that this character was in."""
    return _remove(table, [name for name, each in table.own.values(KEPT).items() if holder in each.holders])
