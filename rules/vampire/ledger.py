"""What Vampire keeps between rolls."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.edits import file_or_panel
from rules.ledger import Key
from rules.seating import LAST_SEAT
from rules.steps import Procedure
from rules.table import Sheet, Table
from rules.vampire.book import Harm, Pool, Track, Tracker, Turn, Weapon

MAX_BOXES = 20
_USUAL_BOXES = {Track.HEALTH: 6, Track.WILLPOWER: 5}
# A kind of damage is typed and stored as its number here.
HARMS = dict(enumerate((Harm(track, aggravated) for track in Track for aggravated in (False, True)), 1))
KINDS = {harm: number for number, harm in HARMS.items()}
_TURN_FIELDS = ("number", "party", "to act", "defended")


class _Marks(NamedTuple):
    was_in_file: int | None
    boxes: int
    superficial: int
    aggravated: int


POOL = Key("pool", 5)
HUNGER = Key("hunger", 0)
DIFFICULTY = Key("difficulty", 2)
WEAPON = Key(
    "weapon",
    Weapon(0, HARMS[1]),
    load=lambda stored: Weapon(stored[0], HARMS[stored[1]]),
    dump=lambda weapon: [weapon.rating, KINDS[weapon.harm]],
)
TURN = Key[Turn | None](
    "turn",
    None,
    load=lambda stored: Turn(*(stored[name] for name in _TURN_FIELDS)),
    dump=lambda turn: turn and dict(zip(_TURN_FIELDS, turn, strict=True)),
)
_MARKS = {track: Key[_Marks | None](track, None, _Marks._make) for track in Track}


def tracker(sheet: Sheet, track: Track) -> Tracker:
    in_file = sheet.scores("trackers").get(track)
    if (marks := sheet.read(_MARKS[track])) is None:
        return Tracker(in_file or _USUAL_BOXES[track])
    boxes = file_or_panel(in_file=in_file, was_in_file=marks.was_in_file, at_panel=marks.boxes)
    aggravated = min(marks.aggravated, boxes)
    return Tracker(boxes, min(marks.superficial, boxes - aggravated), aggravated)


def keep_tracker(sheet: Sheet, track: Track, value: Tracker) -> Procedure[None]:
    yield from sheet.write(_MARKS[track], _Marks(sheet.scores("trackers").get(track), *value))


def mark(sheet: Sheet, harm: Harm, points: int) -> Procedure[Tracker]:
    """Mark points that are already halved."""
    after = tracker(sheet, harm.track).marked(points, aggravated=harm.aggravated)
    yield from keep_tracker(sheet, harm.track, after)
    return after


def remember(table: Table, pools: Sequence[Pool], weapons: Sequence[Weapon] = ()) -> Procedure[None]:
    for pool in pools:
        yield from table.sheet(pool.seat).write(POOL, pool.size)
        yield from table.sheet(pool.seat).write(HUNGER, pool.hunger)
    for pool, weapon in zip(pools, weapons, strict=False):
        yield from table.sheet(pool.seat).write(WEAPON, weapon)
    yield from table.write(LAST_SEAT, pools[0].seat)
