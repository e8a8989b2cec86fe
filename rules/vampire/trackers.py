"""Health and Willpower: marking damage, healing, and the lines that give a tracker's state."""

from dataclasses import replace

from rules.seating import enter_seat
from rules.steps import Button, Fact, Fix, Gist, Listed, Number, Procedure, Ready, Show, Tally
from rules.table import Sheet, Table
from rules.vampire import ledger
from rules.vampire.book import Harm, Track, Tracker
from rules.words import Banner, Lines, Row, Text, texts

FALLEN = "TORPOR or DEATH"


def damage_tally(name: str, harm: Harm, points: int) -> Tally:
    return Tally(f"{harm.track} damage", name, points)


def severity(harm: Harm) -> str:
    return "Aggravated" if harm.aggravated else "Superficial"


def drawn(track: Track, tracker: Tracker, title: str = "") -> Lines:
    """A tracker for the paper, box by box."""
    boxes = "X" * tracker.aggravated + "/" * tracker.superficial + "_" * tracker.empty
    fives = " ".join(boxes[start : start + 5] for start in range(0, tracker.boxes, 5))
    state = "IMPAIRED" if tracker.impaired else ""
    if tracker.all_aggravated:
        state = "TORPOR, or DEATH for a mortal" if track is Track.HEALTH else "ALL AGGRAVATED"
    return Row(title or track, f"[{fives}]"), *texts(state)


def fallen(track: Track, tracker: Tracker) -> Lines:
    """The line that says a character is in torpor or dead, if they are."""
    return texts(FALLEN) if track is Track.HEALTH and tracker.all_aggravated else ()


def in_words(track: Track, tracker: Tracker, lead: str = "") -> Lines:
    """A tracker for the screen: the boxes that are left, and then any marks, after the `lead`."""
    counts = ((tracker.superficial, "Superficial"), (tracker.aggravated, "Aggravated"))
    marks = ",  ".join(f"{count} {kind}" for count, kind in counts if count)
    left = f"{tracker.empty} of {tracker.boxes}"
    room = Row(track, f"IMPAIRED, {left}" if tracker.impaired else f"{left} left")
    lines = (room, *fallen(track, tracker))
    return (*lines, Text(lead + marks)) if marks else lines


def harm_field(prefix: str, default: int, name: str, ask: str) -> Listed:
    """The field for a kind of damage. The answer is its number in `ledger.HARMS`."""
    words = {digit: (severity(harm), harm.track.value) for digit, harm in ledger.HARMS.items()}
    options = {digit: " ".join(pair) for digit, pair in words.items()}
    return Listed(
        f"{prefix}harm", "Damage", default, options, fix=Fix.NUMBER, words=words, caption=name, ask=ask
    )


def damage(table: Table) -> Procedure[None]:
    """Ask for damage that no roll dealt, and mark it."""
    seat = yield from enter_seat(table, "Who is hurt?")
    number = yield harm_field("", 1, table.name(seat), "takes what?")
    harm = ledger.HARMS[number]
    label = "Damage" if harm.aggravated else "Damage in full"
    field = Number("amount", label, None, range(100), usual=range(21), fix=Fix.NUMBER)
    amount = yield replace(field, caption=table.name(seat))
    points = harm.halved(amount)
    notes = () if harm.aggravated else texts(f"It is halved to {points}.")
    yield Ready("Damage", notes=notes, confirm="Mark it")
    yield from hurt(table, seat, harm, points, "" if harm.aggravated else f"Half of {amount}")


def hurt(table: Table, seat: int, harm: Harm, points: int, working: str) -> Procedure[None]:
    """Mark points of damage, and announce them. `working` is any sum that they came from."""
    yield from ledger.mark(table.sheet(seat), harm, points)
    yield Gist(result=f"{points} damage")
    why = texts(f"takes {points} {severity(harm)}", working)
    yield from _announce_tracker(table, seat, harm.track, why, damage_tally(table.name(seat), harm, points))


def _tracker_field(name: str, was: int, allowed: range, sheet: Sheet) -> Number:
    """The field for one number of a tracker. PUSH keeps it, so whoever heals need not type the size again."""
    field = Number(name, name.capitalize(), was, allowed, buttons=((Button.PUSH, f"Keep {was}", was),))
    ask = "How many boxes in all?" if name == "boxes" else "Marked now? Fewer heals"
    return replace(field, caption=sheet.name, ask=ask)


def set_tracker(table: Table, track: Track) -> Procedure[None]:
    """Set a tracker's size and marks, which is also how to heal."""
    seat = yield from enter_seat(table, "Whose?")
    sheet = table.sheet(seat).with_secrets
    stored = ledger.all_marks(sheet, track)
    was = stored.fitted
    known = ledger.tracker(table.sheet(seat), track)
    boxes = yield _tracker_field("boxes", was.boxes, range(1, ledger.MAX_BOXES + 1), sheet)
    resized = stored._replace(boxes=boxes)
    superficial = yield _tracker_field("superficial", resized.fitted.superficial, range(boxes + 1), sheet)
    room = boxes - superficial
    aggravated = yield _tracker_field(
        "aggravated", min(resized.fitted.aggravated, room), range(room + 1), sheet
    )
    yield Ready(track, confirm="Set it")
    typed = Tracker(boxes, superficial, aggravated)
    # A new size by itself changes no mark, not even those that no longer fit.
    wanted = resized if resized.fitted == typed else typed
    for (group, name), old, new in zip(ledger.values_of(track), stored, wanted, strict=True):
        if new != old:
            yield from sheet.set(group, name, new)
    yield from ledger.show(sheet, track)
    # An old number that the players never saw stays a secret.
    numbers = zip(Tracker._fields, was, known, typed, strict=True)
    changes = (f"{name.title()} {old} -> {new}" for name, old, seen, new in numbers if seen == old != new)
    yield from _announce_tracker(table, seat, track, texts(*changes))


def _announce_tracker(table: Table, seat: int, track: Track, why: Lines, *taken: Tally) -> Procedure[None]:
    """Print and show a tracker that has changed, and `why`. If damage changed it, `taken` is the tally."""
    name = Banner(table.name(seat))
    now = ledger.tracker(table.sheet(seat).with_secrets, track)
    marked = [now.superficial, now.aggravated]
    data = {"seat": seat, "track": track, "marked": marked, "impaired": now.impaired}
    yield Fact("outcome", (name, *why, *drawn(track, now)), data, taken)
    room, *marks = in_words(track, now, "In all: " if taken else "")
    # The marks go without saying when this damage is all that there is.
    is_all_damage = sum(tally.amount for tally in taken) == sum(marked)
    rest = fallen(track, now) if is_all_damage else marks
    yield Show((name, *why, room, *rest))
