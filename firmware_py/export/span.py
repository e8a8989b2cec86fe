"""Which entries to export, and each as it is shown away from the printer."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from firmware_py.old_formats import PrintedSecrets, withheld_copy
from firmware_py.record.entry import Entry, Stored, canonical
from firmware_py.record.reader import Reader
from firmware_py.reporting.errors import UserError
from firmware_py.reporting.heartbeat import heartbeat
from hw.printed_line import Style
from rules.reading import quoted

_STYLES = {style.value: style for style in Style}


class Exported(NamedTuple):
    """An entry, with any `lines` that are shown in place of its own."""

    stored: Stored
    lines: list[list[str]] | None

    @property
    def entry(self) -> Entry:
        return self.stored.entry if self.lines is None else self.stored.entry | {"lines": self.lines}

    def jsonl(self, *, gm: bool) -> bytes:
        if gm:
            return self.stored.body + b"\n"
        if copy := withheld_copy(self.stored.entry, self.lines):
            return canonical(copy).encode() + b"\n"
        return self.stored.public_body + b"\n"


class Span(NamedTuple):
    """A range of entries, which stays the same though the box may be adding more."""

    reader: Reader
    first: int
    last: int
    gm: bool = False  # It is for the GM, so nothing is kept back.

    def read(self) -> Iterator[Exported]:
        """Yield each entry, with any secrets that an earlier release printed kept back from the players."""
        secrets = PrintedSecrets()
        count = self.last - self.first + 1
        # Which lines are secret depends on the entries before the span, so `secrets` is shown those first.
        for earlier in takewhile(lambda _: not secrets.over, self.reader.entries(1, self.first - 1)):
            secrets.lines_for_players(earlier)
        for done, stored in enumerate(self.reader.stored(self.first, self.last), 1):
            heartbeat(done / count)
            yield Exported(stored, None if self.gm else secrets.lines_for_players(stored.entry))


def choose(reader: Reader, evening: str | None) -> Span:
    """The span that `--evening` names: a number as typed, "last", or None for the whole record."""
    count = reader.count()
    if evening is None:
        return Span(reader, 1, count)

    def evening_of(n: int) -> int:
        return int(next(reader.entries(n, n))["evening"])

    def start_of(number: int) -> int:
        return bisect_left(range(count + 1), number, lo=1, key=evening_of)

    def span_of(number: int) -> Span:
        return Span(reader, start_of(number), start_of(number + 1) - 1)

    evenings = evening_of(count) if count else 0
    if evening.lower() == "last":
        # Switching the box on opens an evening, and that is not the one that anyone means.
        for span in map(span_of, range(evenings, 0, -1)):
            if any(entry["kind"] == "throw" for entry in reader.entries(span.first, span.last)):
                return span
        raise UserError("--evening last: nothing has been rolled yet")
    if evening.isdecimal() and len(evening) < 20 and 1 <= int(evening) <= evenings:
        return span_of(int(evening))
    advice = f'Give a number from 1 to {evenings}, or "last"' if evenings else "The record is empty"
    raise UserError(f"--evening: there is no evening {quoted(evening)}. {advice}")


def lines_of(entry: Entry) -> list[tuple[Style, str]]:
    """An entry's lines that are not blank. A reprint only names what it copied, so no roll appears twice."""
    lines = [(_STYLES[style], text) for style, text in entry["lines"] if text]
    if entry["kind"] == "reprint":
        first, last = entry["data"]["first"], entry["data"]["last"]
        lines.append((Style.PLAIN, f"(copy of #{first:04d} to #{last:04d})"))
    return lines
