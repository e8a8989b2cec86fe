"""The slips of the campaign's page."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, islice
from operator import itemgetter
from typing import IO

from firmware_py.export.markup import escaped, link_to
from firmware_py.export.span import lines_of
from firmware_py.long_work import heartbeat
from firmware_py.record.entry import Entry
from firmware_py.record.outcomes import Repair
from hw.printed_line import Style

# In the scratch file an entry has one line, and a tab ends each of its own. Escaped text has neither.
_MARKUP = {style: f'<p class="{style}">%s\t</p>' for style in Style}
# A plain line is bare text, since a year has tens of thousands and a phone must take in each tag.
_MARKUP[Style.PLAIN] = "%s\t"


class Slips:
    """They wait in a `scratch` file, as their totals go above them and a later repair may strike them out."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self._starts: dict[int, int] = {}  # This is where each evening begins in the file.

    def add(self, entry: Entry) -> None:
        if entry["evening"] not in self._starts:
            self._starts[entry["evening"]] = self._scratch.tell()
        markup = "".join([_MARKUP[style] % escaped(text) for style, text in lines_of(entry)])
        self._scratch.write(f"{entry['slip']:d} {entry['n']:d} {markup}\n".encode())

    def of_evening(self, evening: int, entries: int, struck: Mapping[int, Repair]) -> Iterator[str]:
        """The evening has this many `entries`."""
        self._scratch.seek(self._starts[evening])
        rows = (line[:-1].decode().split(" ", 2) for line in islice(self._scratch, entries))
        for slip, on_slip in groupby(rows, itemgetter(0)):
            heartbeat()
            if text := "".join(_struck_out(on_slip, struck)).replace("\t", "\n"):
                yield f'<article id="slip-{slip}">{text}</article>\n'


def _struck_out(rows: Iterable[list[str]], struck: Mapping[int, Repair]) -> Iterator[str]:
    for repair, run in groupby(rows, lambda row: struck.get(int(row[1]))):
        text = "".join([markup for _, _, markup in run])
        if repair and text:
            yield f'<del>{text}</del><p class="repair">{repair.word}: {link_to(repair.slip)}\n</p>'
        else:
            yield text
