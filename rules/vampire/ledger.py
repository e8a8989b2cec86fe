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
_MARK_NAMES = {
    harm: f"{harm.track} {'aggravated' if harm.aggravated else 'superficial'}" for harm in HARMS.values()
}
_USUAL_BOXES = {Track.HEALTH.value: 6, Track.WILLPOWER.value: 5}

TRACKERS = Scores(
    "trackers",
    tuple(_USUAL_BOXES),
    range(1, MAX_BOXES + 1),
    blank=_USUAL_BOXES,
    always=tuple(_USUAL_BOXES),
    unit="boxes",
)


class _Marks(Scores):
    def for_a_copy(self, name: str, value: int) -> int | None:
        """Copy the Hunger to another NPC of the same kind, but none of the damage."""
        return value if name == HUNGER else None


MARKS = _Marks(
    "marks",
    (HUNGER, *_MARK_NAMES.values()),
    range(MAX_BOXES + 1),
    blank=dict.fromkeys((HUNGER, *_MARK_NAMES.values()), 0),
    limits={HUNGER: range(MAX_HUNGER + 1)},
    harm=True,
    always=(HUNGER,),
)


def hunger(sheet: Sheet) -> int:
    return sheet.number(MARKS, HUNGER)


def typed_hunger(sheet: Sheet, typed: int) -> Edits:
    """Reveal the Hunger that a roll used, and set it only if that is not what the sheet had."""
    if typed == hunger(sheet.with_secrets):
        return sheet.show(MARKS, HUNGER)
    return sheet.set(MARKS, HUNGER, typed, shown=True)


def marks_of(track: Track) -> list[str]:
    """The names of a track's Superficial and Aggravated marks."""
    return [_MARK_NAMES[Harm(track, aggravated)] for aggravated in (False, True)]


def values_of(track: Track) -> list[tuple[Scores, str]]:
    """The group and name under which a sheet has each number of a `Tracker`."""
    return [(TRACKERS, track.value), *((MARKS, name) for name in marks_of(track))]


def all_marks(sheet: Sheet, track: Track) -> Tracker:
    """The tracker as it is stored. It may have more marks than boxes, which are back if it grows again."""
    return Tracker(*(sheet.number(*each) for each in values_of(track)))


def tracker(sheet: Sheet, track: Track) -> Tracker:
    return all_marks(sheet, track).fitted


def is_down(sheet: Sheet) -> bool:
    return tracker(sheet.with_secrets, Track.HEALTH).all_aggravated


def known_tracks(sheet: Sheet) -> list[Track]:
    """The tracks with no secret in them. To show the usual number instead of a secret one would be false."""
    return [track for track in Track if not any(sheet.hides(*each) for each in values_of(track))]


def impaired(sheet: Sheet) -> tuple[str, ...]:
    return tuple(track for track in known_tracks(sheet) if tracker(sheet, track).impaired)


def show(sheet: Sheet, track: Track) -> Edits:
    """Reveal every number of a tracker, because a slip draws it whole."""
    return [edit for group, name in values_of(track) for edit in sheet.show(group, name)]


@dataclass(frozen=True)
class Mark(Edit):
    """Mark points of the kind at this address. They overflow as the tracker stands when they are summed."""

    points: int

    def act(self, sheets: Sheets) -> bool:
        [harm] = (harm for harm, name in _MARK_NAMES.items() if name == self.at.item)
        before = tracker(Sheet(sheets, "", self.at.who).with_secrets, harm.track)
        after = before.marked(self.points, aggravated=harm.aggravated)
        changes = (after.superficial - before.superficial, after.aggravated - before.aggravated)
        for name, change in zip(marks_of(harm.track), changes, strict=True):
            Add(self.at._replace(item=name), change, 0, MAX_BOXES, blank=0, label="", shown=True).act(sheets)
        return True


def mark(sheet: Sheet, harm: Harm, points: int) -> Edits:
    """Mark points that are already halved, and reveal the tracker, which the slip will draw."""
    edit = Mark(Address(sheet.holder, MARKS.key, _MARK_NAMES[harm]), points)
    return [*show(sheet, harm.track), edit]
