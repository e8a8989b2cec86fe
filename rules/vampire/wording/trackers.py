"""Health, Willpower and Hunger, as a sheet shows them."""

from rules.steps import Fact, Procedure, Ready, Show, Tally
from rules.table import Sheet, Table
from rules.vampire import ledger
from rules.vampire.book import Harm, Track, Tracker
from rules.words import Banner, Lines, Row, Text


def damage_tally(name: str, harm: Harm, points: int) -> Tally:
    return Tally(f"{harm.track} damage", name, points)


def severity(harm: Harm) -> str:
    return "Aggravated" if harm.aggravated else "Superficial"


def drawn(title: str, tracker: Tracker) -> Lines:
    boxes = "X" * tracker.aggravated + "/" * tracker.superficial + "_" * tracker.empty
    fives = " ".join(boxes[start : start + 5] for start in range(0, tracker.boxes, 5))
    state = "IMPAIRED" if tracker.superficial else "ALL AGGRAVATED"
    return Row(title, f"[{fives}]"), *[Text(state)] * tracker.impaired


def _in_words(track: Track, tracker: Tracker, lead: str = "") -> Lines:
    counts = ((tracker.superficial, "Superficial"), (tracker.aggravated, "Aggravated"))
    marks = ",  ".join(f"{count} {kind}" for count, kind in counts if count)
    room = (
        f"IMPAIRED, 0 of {tracker.boxes}" if tracker.impaired else f"{tracker.empty} of {tracker.boxes} left"
    )
    return (Row(track, room), *([Text(lead + marks)] if marks else []))


def on_screen(table: Table, sheet: Sheet) -> Lines:
    trackers = (line for track in Track for line in _in_words(track, ledger.tracker(sheet, track)))
    return (Row("Hunger", str(ledger.hunger(sheet))), *trackers)


def sheet(table: Table, sheet: Sheet) -> Lines:
    return on_screen(table, sheet) if ledger.has_trackers(sheet) else ()


def on_paper(table: Table, sheet: Sheet) -> Lines:
    boxes = (line for track in Track for line in drawn(track, ledger.tracker(sheet, track)))
    return Row("Hunger", str(ledger.hunger(sheet))), *boxes


def old_and_new(was: Tracker, now: Tracker) -> Lines:
    pairs = zip(Tracker._fields, was, now, strict=True)
    return tuple(Text(f"{name.capitalize()} {old} -> {new}") for name, old, new in pairs if old != new)


def damage_ready(harm: Harm, amount: int) -> Ready:
    halved = () if harm.aggravated else (Text(f"It is halved to {harm.halved(amount)}."),)
    return Ready("Damage", notes=halved, confirm="Mark it")


def taken(harm: Harm, points: int, how: str) -> Lines:
    return Text(f"takes {points} {severity(harm)}"), *[Text(how, small=True)] * bool(how)


def tracked(
    table: Table, seat: int, track: Track, why: Lines = (), tallies: tuple[Tally, ...] = ()
) -> Procedure[None]:
    name, now = Banner(table.name(seat)), ledger.tracker(table.sheet(seat), track)
    data = {
        "seat": seat,
        "track": track,
        "marked": [now.superficial, now.aggravated],
        "impaired": now.impaired,
    }
    yield Fact("outcome", (name, *why, *drawn(track, now)), data, tallies)
    room, *marks = _in_words(track, now, "In all: " if tallies else "")
    # The marks go without saying when this damage is all that there is.
    repeated = sum(tally.amount for tally in tallies) == now.superficial + now.aggravated
    yield Show((name, *why, room, *([] if repeated else marks)))
