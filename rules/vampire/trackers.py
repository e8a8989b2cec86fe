"""Health and Willpower: marking damage, healing, and how a sheet shows them."""

from collections.abc import Sequence
from dataclasses import replace

from rules.seating import enter_seat
from rules.steps import Button, Fact, Fix, Gist, Listed, Number, Procedure, Ready, Show, Tally
from rules.table import Sheet, Table
from rules.vampire import ledger
from rules.vampire.book import Harm, Track, Tracker
from rules.words import Banner, Lines, Row, Text, texts
from rules.wounds import DOWN, UNKNOWN

FALLEN = "TORPOR or DEATH"


def damage_tally(name: str, harm: Harm, points: int) -> Tally:
    return Tally(f"{harm.track} damage", name, points)


def severity(harm: Harm) -> str:
    return "Aggravated" if harm.aggravated else "Superficial"


def drawn(track: Track, tracker: Tracker, title: str = "") -> Lines:
    boxes = "X" * tracker.aggravated + "/" * tracker.superficial + "_" * tracker.empty
    fives = " ".join(boxes[start : start + 5] for start in range(0, tracker.boxes, 5))
    state = "IMPAIRED" if tracker.impaired else ""
    if tracker.all_aggravated:
        state = "TORPOR, or DEATH for a mortal" if track is Track.HEALTH else "ALL AGGRAVATED"
    return Row(title or track, f"[{fives}]"), *texts(state)


def fallen(track: Track, tracker: Tracker) -> Lines:
    return texts(FALLEN) if track is Track.HEALTH and tracker.all_aggravated else ()


def _on_the_board(sheet: Sheet, track: Track) -> str:
    """The boxes that are left, and how many are Aggravated."""
    if track not in ledger.known_tracks(sheet):
        return UNKNOWN
    tracker = ledger.tracker(sheet, track)
    if fallen(track, tracker):
        return DOWN
    left = f"{tracker.empty}/{tracker.boxes}"
    return f"{left} X{tracker.aggravated}" if tracker.aggravated else left


def columns(sheets: Sequence[Sheet]) -> dict[str, list[str]]:
    hungers = [
        UNKNOWN if each.hides(ledger.MARKS, ledger.HUNGER) else str(ledger.hunger(each)) for each in sheets
    ]
    return {
        "Health": [_on_the_board(each, Track.HEALTH) for each in sheets],
        "Will": [_on_the_board(each, Track.WILLPOWER) for each in sheets],
        "Hunger": hungers,
    }


def _in_words(track: Track, tracker: Tracker, lead: str = "") -> Lines:
    counts = ((tracker.superficial, "Superficial"), (tracker.aggravated, "Aggravated"))
    marks = ",  ".join(f"{count} {kind}" for count, kind in counts if count)
    left = f"{tracker.empty} of {tracker.boxes}"
    room = Row(track, f"IMPAIRED, {left}" if tracker.impaired else f"{left} left")
    return room, *fallen(track, tracker), *texts(marks and lead + marks)


def _hunger(sheet: Sheet) -> Lines:
    return () if sheet.hides(ledger.MARKS, ledger.HUNGER) else (Row("Hunger", str(ledger.hunger(sheet))),)


def on_screen(table: Table, sheet: Sheet) -> Lines:
    trackers = (
        line
        for track in ledger.known_tracks(sheet)
        for line in _in_words(track, ledger.tracker(sheet, track))
    )
    return *_hunger(sheet), *trackers


def on_paper(table: Table, sheet: Sheet) -> Lines:
    boxes = (
        line for track in ledger.known_tracks(sheet) for line in drawn(track, ledger.tracker(sheet, track))
    )
    return *_hunger(sheet), *boxes


def sheet(table: Table, sheet: Sheet) -> Lines:
    has_any = sheet.values(ledger.TRACKERS) or sheet.values(ledger.MARKS)
    return on_screen(table, sheet) if has_any else ()


def harm_field(key: str, default: int, name: str, ask: str) -> Listed:
    """The answer is a key of `ledger.HARMS`."""
    words = {digit: (severity(harm), harm.track.value) for digit, harm in ledger.HARMS.items()}
    options = {digit: " ".join(pair) for digit, pair in words.items()}
    field = Listed(f"{key}harm", "Damage", default, options, fix=Fix.NUMBER, words=words)
    return replace(field, caption=name, ask=ask)


def damage(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, "Who is hurt?")
    harm = ledger.HARMS[(yield harm_field("", 1, table.name(seat), "takes what?"))]
    label = "Damage" if harm.aggravated else "Damage in full"
    field = Number("amount", label, None, range(100), usual=range(21), fix=Fix.NUMBER)
    amount = yield replace(field, caption=table.name(seat))
    points = harm.halved(amount)
    notes = () if harm.aggravated else texts(f"It is halved to {points}.")
    yield Ready("Damage", notes=notes, confirm="Mark it")
    yield from hurt(table, seat, harm, points, "" if harm.aggravated else f"Half of {amount}")


def hurt(table: Table, seat: int, harm: Harm, points: int, how: str) -> Procedure[None]:
    """`how` is the sum that the points came from, if there was one."""
    yield from ledger.mark(table.sheet(seat), harm, points)
    yield Gist(result=f"{points} damage")
    why = (Text(f"takes {points} {severity(harm)}"), *texts(how))
    yield from _tell(table, seat, harm.track, why, damage_tally(table.name(seat), harm, points))


def _as_it_was(name: str, was: int, allowed: range, sheet: Sheet) -> Number:
    """PUSH passes over it, so that whoever heals need not type the size again."""
    field = Number(name, name.capitalize(), was, allowed, buttons=((Button.PUSH, f"Keep {was}", was),))
    ask = "How many boxes in all?" if name == "boxes" else "Marked now? Fewer heals"
    return replace(field, caption=sheet.name, ask=ask)


def set_tracker(table: Table, track: Track) -> Procedure[None]:
    """This sets a tracker's size, and is also how to heal. A new size by itself changes no mark."""
    seat = yield from enter_seat(table, "Whose?")
    sheet = table.sheet(seat).with_secrets
    was, known = ledger.tracker(sheet, track), ledger.tracker(table.sheet(seat), track)
    boxes = yield _as_it_was("boxes", was.boxes, range(1, ledger.MAX_BOXES + 1), sheet)
    resized = ledger.all_marks(sheet, track)._replace(boxes=boxes)
    superficial = yield _as_it_was("superficial", resized.fitted.superficial, range(boxes + 1), sheet)
    room = boxes - superficial
    aggravated = yield _as_it_was("aggravated", min(resized.fitted.aggravated, room), range(room + 1), sheet)
    yield Ready(track, confirm="Set it")
    typed = Tracker(boxes, superficial, aggravated)
    wanted, stored = resized if resized.fitted == typed else typed, ledger.all_marks(sheet, track)
    for line, old, new in zip(ledger.lines_of(track), stored, wanted, strict=True):
        if new != old:
            yield from sheet.set(*line, new)
    yield from ledger.show(sheet, track)
    # An old number that the players never saw stays a secret.
    numbers = zip(Tracker._fields, was, known, typed, strict=True)
    changes = (f"{name.title()} {old} -> {new}" for name, old, seen, new in numbers if seen == old != new)
    yield from _tell(table, seat, track, texts(*changes))


def _tell(table: Table, seat: int, track: Track, why: Lines, *taken: Tally) -> Procedure[None]:
    name, now = Banner(table.name(seat)), ledger.tracker(table.sheet(seat).with_secrets, track)
    marked = [now.superficial, now.aggravated]
    data = {"seat": seat, "track": track, "marked": marked, "impaired": now.impaired}
    yield Fact("outcome", (name, *why, *drawn(track, now)), data, taken)
    room, *marks = _in_words(track, now, "In all: " if taken else "")
    # The marks go without saying when this damage is all that there is.
    repeated = sum(tally.amount for tally in taken) == sum(marked)
    yield Show((name, *why, room, *(fallen(track, now) if repeated else marks)))
