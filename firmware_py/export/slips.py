"""The slips of the campaign's HTML document."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, islice
from operator import itemgetter
from typing import IO

from firmware_py.export.markup import escaped, link_to
from firmware_py.export.span import lines_of
from firmware_py.record.entry import Entry
from firmware_py.record.outcomes import Repair
from firmware_py.reporting.heartbeat import heartbeat
from hw.printed_line import Style

# In the scratch file an entry is one row: its slip, its number and its markup. A tab stands for each line end
# in that markup, which is safe because escaped text has no tabs or line ends.
_MARKUP = {style: f'<p class="{style}">%s\t</p>' for style in Style}
# A plain line is bare text, since a year has tens of thousands and a phone must take in each tag.
_MARKUP[Style.PLAIN] = "%s\t"


class Slips:
    """Collects the entries' lines, and later gives them back as slips.

    They wait in a `scratch` file, since their totals go above them and a later repair may strike them out.
    """

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch = scratch
        self._starts: dict[int, int] = {}  # Where each evening begins in the file.

    def add(self, entry: Entry) -> None:
        if entry["evening"] not in self._starts:
            self._starts[entry["evening"]] = self._scratch.tell()
        markup = "".join([_MARKUP[style] % escaped(text) for style, text in lines_of(entry)])
        self._scratch.write(f"{entry['slip']:d} {entry['n']:d} {markup}\n".encode())

    def of_evening(self, evening: int, entries: int, struck: Mapping[int, Repair]) -> Iterator[str]:
        """The slips of an evening that has this many `entries`. Any that are `struck` are crossed out."""
        self._scratch.seek(self._starts[evening])
        rows = (line[:-1].decode().split(" ", 2) for line in islice(self._scratch, entries))
        for slip, on_slip in groupby(rows, itemgetter(0)):
            heartbeat()
            text = "".join(_struck_out(on_slip, struck)).replace("\t", "\n")
            if text:
                yield f'<article id="slip-{slip}">{text}</article>\n'


def _struck_out(rows: Iterable[list[str]], struck: Mapping[int, Repair]) -> Iterator[str]:
    """The markup of one slip's rows, with each stretch that a repair undid crossed out and linked to it."""
    for repair, alike in groupby(rows, lambda row: struck.get(int(row[1]))):
        text = "".join([markup for _, _, markup in alike])
        if repair and text:
            yield f'<del>{text}</del><p class="repair">{repair.word}: {link_to(repair.slip)}\n</p>'
        else:
            yield text
