"""A campaign as one HTML document, which has no script and fetches nothing."""

import html
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from typing import IO

from firmware_py.config.names import visible
from firmware_py.export import story
from firmware_py.export.markup import as_html, escaped, link_to
from firmware_py.export.plot import dice
from firmware_py.export.sheets import characters
from firmware_py.export.slips import Slips
from firmware_py.export.span import Span
from firmware_py.export.totals import Evening, Totals
from firmware_py.record.entry import CAMPAIGN, Entry, Kind
from firmware_py.record.snapshot import COUNTED
from rules.words import Figures

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_DAMAGED = (
    '<p class="warning">Part of the record was lost to damage, and the figures here leave it out. '
    "Compare the sheets with the paper.</p>\n"
)


class Document:
    """Builds the document.

    Give `add` each entry from the record's first to the span's last, and then take the `pieces`.
    """

    def __init__(self, span: Span, scratch: IO[bytes]) -> None:
        self._span, self._totals, self._slips = span, Totals(span), Slips(scratch)

    def add(self, entry: Entry) -> None:
        self._totals.fold(entry)
        if entry["n"] >= self._span.first:
            self._slips.add(entry)

    def pieces(self) -> Iterator[bytes]:
        self._totals.finish()
        return map(str.encode, self._whole())

    def _whole(self) -> Iterator[str]:
        played = self._totals.played()
        name = self._totals.snapshot.settings.read(CAMPAIGN) or "Rollbox"
        style = files("firmware_py.export").joinpath("html_document.css").read_text("utf-8")
        which = _in_words(played) + (", the GM's copy" if self._span.gm else "")
        yield (
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
            f"<title>{html.escape(visible(f'{name}, {which}'))}</title>\n<style>\n{style}</style>\n"
            f"</head>\n<body>\n<h1>{escaped(name)} <small>{escaped(which)}</small></h1>\n"
        )
        yield from self._sections(played) if played else ["<p>The record is empty.</p>\n"]
        yield "</body>\n</html>\n"

    def _sections(self, played: list[Evening]) -> Iterator[str]:
        totals = self._totals
        counts = sum((each.counts for each in totals.evenings.values()), Counter[str]())
        sections = {
            "Evenings": self._evenings(played),
            "Sheets": characters(totals, gm=self._span.gm),
            "Dice": dice(totals.faces) if totals.faces else ["<p>There are no dice yet.</p>\n"],
            "Record": _summary(counts, totals.closing),
        }
        links = " ".join(f'<a href="#{title.lower()}">{title}</a>' for title in sections)
        yield f'<nav class="parts"><a href="#">Top</a> {links}</nav>\n'
        if counts[Kind.MISSING]:
            yield _DAMAGED
        for title, pieces in sections.items():
            yield f'<h2 id="{title.lower()}">{title}</h2>\n'
            yield from pieces

    def _evenings(self, played: list[Evening]) -> Iterator[str]:
        """Each played evening's figures and slips, the latest first."""
        if len(played) > 1:
            links = (f'<a href="#evening-{each.number:d}">{each.number:d}</a>\n' for each in reversed(played))
            yield f'<nav class="index" aria-label="Evenings">\n{"".join(links)}</nav>\n'
            yield from story.of_campaign(self._totals)
        for evening, group in reversed(list(zip(played, self._totals.grouped_evenings(), strict=True))):
            yield (
                f'<section class="evening" id="evening-{evening.number:d}">\n<div class="sheet">'
                f"<h3>Evening {evening.number:d} <small>{escaped(evening.date)}</small></h3>\n"
            )
            yield from story.of_evening(self._totals, evening)
            yield from self._slips_of(evening, group)

    def _slips_of(self, played: Evening, group: list[Evening]) -> Iterator[str]:
        """The slips of a played evening and of the idle ones in its group, hidden until asked for."""
        number = played.number
        yield (
            f"</div>\n<details><summary>Evening {number:d}: slips</summary>\n"
            f'<a class="back" href="#evening-{number:d}">Back to the top of evening {number:d}</a>\n'
        )
        for evening in group:
            if evening is not played:
                yield f'<p class="note">Evening {evening.number:d} had no play. These are its slips.</p>\n'
            elif evening is not group[0]:
                yield f'<p class="note">Evening {number:d} begins here.</p>\n'
            yield '<div class="slips">\n'
            yield from self._slips.of_evening(evening.number, evening.entries, self._totals.plays.struck)
            yield "</div>\n"
        yield "</details></section>\n"


def _in_words(evenings: list[Evening]) -> str:
    if len(evenings) == 1:
        return f"evening {evenings[0].number:d}, {evenings[0].date}".removesuffix(", ")
    return f"evenings {evenings[0].number:d} to {evenings[-1].number:d}" if evenings else "no evenings"


def _summary(counts: Counter[str], closing: Entry) -> Iterator[str]:
    figures = tuple((words, f"{counts[name]:,}") for name, words in COUNTED.items())
    yield f'<div class="sheet">{as_html(Figures(figures))}'
    if closing:
        yield (
            f"<p>The latest closing slip is {link_to(closing['slip'])}, of evening {closing['evening']:d}. "
            f"On the paper it should have this last hash: <code>{escaped(closing['previous'])}</code></p>\n"
        )
    yield '<p class="note">This page proves nothing. To check the dice, open check.html.</p></div>\n'
