"""The box's own slips: opening, cut, settings, reprint and closing."""

from collections.abc import Sequence
from itertools import takewhile

from firmware_py import slip
from firmware_py.config.setup import Complaint
from firmware_py.dice import scheme
from firmware_py.record.entry import Entry, Kind
from firmware_py.record.journal import Draft, Journal
from firmware_py.record.keys import BOX, CAMPAIGN, GAME
from firmware_py.record.snapshot import COUNTED, Snapshot
from hw.printed_line import PrintedLine, Style
from rules import catalogue
from rules.ledger import LedgerKey, V
from rules.sheet import Edit
from rules.words import Banner, Line, Lines, Row, Text


def _so_far(snapshot: Snapshot) -> list[Line]:
    if not snapshot.n:
        return [Text("A new record.")]
    return [Text(f"Entries {snapshot.n}, last hash:"), Text(snapshot.hash[:32]), Text(snapshot.hash[32:])]


def open_chain(
    journal: Journal, key: bytes, date: str | None, fields: Entry, news: Lines, faults: Sequence[Complaint]
) -> None:
    """Publish key 0. Only a start has `fields`. Its faults go in the same commit, so no cut can drop them."""
    snapshot = journal.snapshot
    settings = snapshot.ledger(BOX) | fields.get("ledger", {}).get(BOX, {})
    game = catalogue.TITLES.get(settings.get(GAME.name), catalogue.TITLES[catalogue.DEFAULT])
    cause = "evening" if snapshot.closed else "restart" if fields else "spent"
    lines: list[Line] = [Banner("RESTART")] if cause == "restart" else []
    lines += [*news, Row(game, date or "")]
    lines += [Text(f"Campaign: {name}")] if (name := settings.get(CAMPAIGN.name)) else []
    lines += _so_far(snapshot)
    lines += [Text("The dice are sealed. Key 0:"), Text(scheme.key_line(0, key))]
    lines += [Text("The last cut is gone.")] if snapshot.cut else []
    lines.append(Text("You may cut: # 0 1, digits, ROLL"))
    data = {"cause": cause, "commitment": key.hex(), "date": date}
    corner = f"evening {snapshot.evening + snapshot.closed}"
    opening = Draft(Kind.OPENING, slip.lay_out(lines), data, fields, "Rollbox", corner, feed=True)
    notices = [
        Draft(Kind.NOTICE, slip.lay_out([Text(text)]), title=title, feed=True) for title, text in faults
    ]
    journal.write([opening, *notices])


def give_date(journal: Journal, date: str) -> None:
    journal.write([Draft(Kind.NOTICE, [], {"date": date}, title="Date", corner=date, feed=True)])


def cut(journal: Journal, digits: str) -> None:
    lines, corner = slip.lay_out([Banner(f"CUT {digits}")]), f"from key {journal.snapshot.position + 1} on"
    journal.write([Draft(Kind.CUT, lines, {"cut": digits}, title="Cut", corner=corner, feed=True)])


def change_setting(journal: Journal, key: LedgerKey[V], value: V, lines: Sequence[Line]) -> None:
    fields = {"ledger": {BOX: {key.name: key.dump(value)}}}
    journal.write([Draft(Kind.SETTING, slip.lay_out(lines), {}, fields, title=key.name, feed=True)])


def edit_sheets(journal: Journal, edits: Sequence[Edit], ledgers: Entry, lines: Sequence[Line]) -> None:
    fields = {"ledger": ledgers, "edits": edits}
    journal.write([Draft(Kind.CHARACTERS, slip.lay_out(lines), {}, fields, "Characters", feed=True)])


def void_bids(journal: Journal, play: int, cause: str) -> None:
    lines = [PrintedLine(Style.HUGE, "BIDS VOID"), *slip.lay_out([Text(cause)])]
    journal.write([Draft(Kind.VOID_BIDS, lines, title="Bids", corner=f"see #{play:04d}", feed=True)])


def slip_around(journal: Journal, number: int) -> tuple[int, int]:
    """The first and last entries of the slip that an entry is on."""
    first = next(journal.reader.entries(number, number))["slip"]
    on_slip = takewhile(lambda entry: entry["slip"] == first, journal.reader.entries(first))
    return first, max(entry["n"] for entry in on_slip)


def reprint(journal: Journal, first: int, last: int) -> None:
    """The spool prints the entries that this one names."""
    data = {"first": first, "last": last}
    journal.write([Draft(Kind.REPRINT, [], data, title="Reprint", corner=f"from #{first:04d}", feed=True)])


def _face_counts(tally: list[int]) -> list[str]:
    """A die above d20 is counted in ten ranges or fewer. The entry's data still has every face."""
    step = 1 if len(tally) <= 20 else -(-len(tally) // 10)
    counts = []
    for start in range(0, len(tally), step):
        times = tally[start : start + step]
        faces = f"{start + 1}-{start + len(times)}" if len(times) > 1 else start + 1
        counts += [f"{faces}x{sum(times)}"] if any(times) else []
    return counts


def close_evening(journal: Journal) -> None:
    snapshot = journal.snapshot
    counted = (label for label in COUNTED if snapshot.counts.get(label))
    lines: list[Line] = [Row(COUNTED[label], str(snapshot.counts[label])) for label in counted]
    lines += [Row(f"Voids with seat {seat}", str(count)) for seat, count in sorted(snapshot.voids.items())]
    for sides, tally in sorted(snapshot.faces.items(), key=lambda each: int(each[0])):
        lines.append(Text(f"The box's d{sides}, face x times:"))
        lines.append(Text("  ".join(_face_counts(tally))))
    data = {"counts": snapshot.counts, "voids": snapshot.voids, "tally": snapshot.faces}
    laid_out, corner = slip.lay_out([*lines, *_so_far(snapshot)]), f"evening {snapshot.evening}"
    journal.write([Draft(Kind.CLOSING, laid_out, data, {}, "Closing", corner, feed=True, tear=True)])
