"""What a Vampire sheet holds: Hunger, and the boxes and marks of two trackers."""

from dataclasses import dataclass

from rules.edits import Add, Address, Edit, Sheets
from rules.groups import Scores
from rules.sheet import Edits
from rules.table import Sheet
from rules.vampire.book import MAX_HUNGER, Harm, Track, Tracker

MAX_BOXES = 20
HUNGER = "Hunger"
# A kind of damage is typed and stored as its number here.
HARMS = dict(enumerate((Harm(track, aggravated) for track in Track for aggravated in (False, True)), 1))
_MARKS = {it: f"{it.track} {'aggravated' if it.aggravated else 'superficial'}" for it in HARMS.values()}
_USUAL_BOXES = {Track.HEALTH.value: 6, Track.WILLPOWER.value: 5}

TRACKERS = Scores(
    "trackers",
    tuple(_USUAL_BOXES),
    range(1, MAX_BOXES + 1),
    blank=_USUAL_BOXES,
    always=tuple(_USUAL_BOXES),
    unit="boxes",
)


@dataclass(frozen=True)
class _Marks(Scores):
    def for_a_copy(self, name: str, value: int) -> int | None:
        """Hunger is no wound, so another of the kind has it too."""
        return value if name == HUNGER else None


MARKS = _Marks(
    "marks",
    (HUNGER, *_MARKS.values()),
    range(MAX_BOXES + 1),
    blank=dict.fromkeys((HUNGER, *_MARKS.values()), 0),
    limits={HUNGER: range(MAX_HUNGER + 1)},
    harm=True,
    always=(HUNGER,),
)


def hunger(sheet: Sheet) -> int:
    return sheet.number(MARKS, HUNGER)


def typed_hunger(sheet: Sheet, typed: int) -> Edits:
    """A roll prints the Hunger that it used, and sets it only if that is not what the sheet had."""
    if typed == hunger(sheet.with_secrets):
        return sheet.show(MARKS, HUNGER)
    return sheet.set(MARKS, HUNGER, typed, shown=True)


def marks_of(track: Track) -> list[str]:
    """The names of its Superficial and its Aggravated marks."""
    return [_MARKS[Harm(track, aggravated)] for aggravated in (False, True)]


def lines_of(track: Track) -> list[tuple[Scores, str]]:
    """Where a sheet has each number of a `Tracker`."""
    return [(TRACKERS, track.value), *((MARKS, name) for name in marks_of(track))]


def all_marks(sheet: Sheet, track: Track) -> Tracker:
    """This may hold more marks than boxes: those that a smaller size hides are back when it grows again."""
    return Tracker(*(sheet.number(*line) for line in lines_of(track)))


def tracker(sheet: Sheet, track: Track) -> Tracker:
    return all_marks(sheet, track).fitted


def is_down(sheet: Sheet) -> bool:
    return tracker(sheet.with_secrets, Track.HEALTH).all_aggravated


def known_tracks(sheet: Sheet) -> list[Track]:
    """A tracker with a secret in it is left out, since the usual number in its place would be false."""
    return [track for track in Track if not any(sheet.hides(*line) for line in lines_of(track))]


def impaired(sheet: Sheet) -> tuple[str, ...]:
    return tuple(track for track in known_tracks(sheet) if tracker(sheet, track).impaired)


def show(sheet: Sheet, track: Track) -> Edits:
    """For a slip that draws the whole tracker."""
    return [edit for line in lines_of(track) for edit in sheet.show(*line)]


@dataclass(frozen=True)
class Mark(Edit):
    """Mark points of the kind that this names. They overflow as the tracker stands when they are summed."""

    points: int

    def act(self, sheets: Sheets) -> bool:
        [harm] = (harm for harm, name in _MARKS.items() if name == self.at.item)
        before = tracker(Sheet(sheets, "", self.at.who).with_secrets, harm.track)
        after = before.marked(self.points, aggravated=harm.aggravated)
        for name, old, new in zip(marks_of(harm.track), before[1:], after[1:], strict=True):
            Add(self.at._replace(item=name), new - old, 0, MAX_BOXES, 0, "", True).act(sheets)
        return True


def mark(sheet: Sheet, harm: Harm, points: int) -> Edits:
    """Mark points that are already halved, for a slip that draws the tracker."""
    edit = Mark(Address(sheet.holder, MARKS.key, _MARKS[harm]), points)
    return [*show(sheet, harm.track), edit]
