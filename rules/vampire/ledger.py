"""What a Vampire sheet holds: Hunger, and the boxes and marks of two trackers."""

from rules.groups import Scores
from rules.sheet import Edit
from rules.steps import Procedure
from rules.table import Sheet
from rules.vampire.book import MAX_HUNGER, Harm, Track, Tracker

MAX_BOXES = 20
HUNGER = "Hunger"
# A kind of damage is typed and stored as its number here.
HARMS = dict(enumerate((Harm(track, aggravated) for track in Track for aggravated in (False, True)), 1))
_MARKS = {it: f"{it.track} {'aggravated' if it.aggravated else 'superficial'}" for it in HARMS.values()}
_USUAL_BOXES = {Track.HEALTH.value: 6, Track.WILLPOWER.value: 5}

TRACKERS = Scores("trackers", tuple(_USUAL_BOXES), range(1, MAX_BOXES + 1), blank=_USUAL_BOXES, unit="boxes")
MARKS = Scores(
    "marks",
    (HUNGER, *_MARKS.values()),
    range(MAX_BOXES + 1),
    blank=dict.fromkeys((HUNGER, *_MARKS.values()), 0),
    limits={HUNGER: range(MAX_HUNGER + 1)},
    harm=True,
)


def hunger(sheet: Sheet) -> int:
    return sheet.number(MARKS.key, HUNGER)


def set_hunger(sheet: Sheet, hunger: int) -> Procedure[Edit]:
    return sheet.set(MARKS.key, HUNGER, hunger)


def all_marks(sheet: Sheet, track: Track) -> Tracker:
    """This may hold more marks than boxes: those that a smaller size hides are back when it grows again."""
    marks = (sheet.number(MARKS.key, _MARKS[Harm(track, aggravated)]) for aggravated in (False, True))
    return Tracker(sheet.get(TRACKERS.key, track, _USUAL_BOXES[track]), *marks)


def tracker(sheet: Sheet, track: Track) -> Tracker:
    return all_marks(sheet, track).fitted


def keep_marks(sheet: Sheet, track: Track, marks: Tracker) -> Procedure[None]:
    """The slip draws the whole tracker, so its size is shown too."""
    if marks.boxes != all_marks(sheet, track).boxes:
        yield from sheet.set(TRACKERS.key, track.value, marks.boxes)
    yield from sheet.show(TRACKERS.key, track.value)
    for aggravated, marked in ((False, marks.superficial), (True, marks.aggravated)):
        yield from sheet.set(MARKS.key, _MARKS[Harm(track, aggravated)], marked or None)


def mark(sheet: Sheet, harm: Harm, points: int) -> Procedure[Tracker]:
    """Mark points that are already halved."""
    marks = all_marks(sheet, harm.track)
    before = marks.fitted
    after = before.marked(points, aggravated=harm.aggravated)
    superficial = marks.superficial + after.superficial - before.superficial
    aggravated = marks.aggravated + after.aggravated - before.aggravated
    yield from keep_marks(sheet, harm.track, Tracker(marks.boxes, superficial, aggravated))
    return after
