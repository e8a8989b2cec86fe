"""A campaign as one HTML document, which has no script and fetches nothing."""

import html
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from importlib.resources import files
from itertools import groupby

from firmware_py.config.names import visible
from firmware_py.export import story
from firmware_py.export.markup import as_html, escaped, link_to
from firmware_py.export.plot import dice
from firmware_py.export.span import Span, lines_of
from firmware_py.export.totals import Evening, Totals
from firmware_py.record.entry import CAMPAIGN, Entry, Kind
from firmware_py.record.outcomes import Repair
from firmware_py.record.snapshot import COUNTED
from rules.words import Figures

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def html_document(span: Span) -> Iterator[str]:
    """The entries are read twice, since what they add up to goes above them."""
    totals = Totals(span)
    evenings = totals.played() if totals.evenings else []
    name = totals.snapshot.settings.read(CAMPAIGN) or "Rollbox"
    style = files("firmware_py.export").joinpath("html_document.css").read_text("utf-8")
    which = _in_words(evenings) + (", the GM's copy" if span.gm else "")
    yield (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{html.escape(visible(f'{name}, {which}'))}</title>\n<style>\n{style}</style>\n"
        f"</head>\n<body>\n<h1>{escaped(name)} <small>{escaped(which)}</small></h1>\n"
    )
    yield from _sections(span, totals, evenings) if evenings else ["<p>The record is empty.</p>\n"]
    yield "</body>\n</html>\n"


def _in_words(evenings: list[Evening]) -> str:
    if len(evenings) == 1:
        return f"evening {evenings[0].number:d}, {evenings[0].date}".removesuffix(", ")
    return f"evenings {evenings[0].number:d} to {evenings[-1].number:d}" if evenings else "no evenings"


def _sections(span: Span, totals: Totals, evenings: list[Evening]) -> Iterator[str]:
    counts = sum((each.counts for each in totals.evenings.values()), Counter[str]())
    sections = {
        "Evenings": _evenings(span, totals, evenings),
        "Sheets": story.characters(totals, gm=span.gm),
        "Dice": dice(totals.faces) if totals.faces else ["<p>There are no dice yet.</p>\n"],
        "Record": _summary(counts, totals.closing),
    }
    links = " ".join(f'<a href="#{title.lower()}">{title}</a>' for title in sections)
    yield f'<nav class="parts"><a href="#">Top</a> {links}</nav>\n'
    if missing := counts[Kind.MISSING]:
        lost = "1 entry was" if missing == 1 else f"{missing:,} entries were"
        yield f'<p class="warning">{lost} lost to damage. Compare the sheets with the paper.</p>\n'
    for title, pieces in sections.items():
        yield f'<h2 id="{title.lower()}">{title}</h2>\n'
        yield from pieces


def _evenings(span: Span, totals: Totals, evenings: list[Evening]) -> Iterator[str]:
    """The latest comes first."""
    if len(evenings) > 1:
        links = (f'<a href="#evening-{each.number:d}">{each.number:d}</a>\n' for each in reversed(evenings))
        yield f'<nav class="index" aria-label="Evenings">\n{"".join(links)}</nav>\n'
    for evening in reversed(evenings):
        yield (
            f'<section class="evening" id="evening-{evening.number:d}">\n<div class="sheet">'
            f"<h3>Evening {evening.number:d} <small>{escaped(evening.date)}</small></h3>\n"
        )
        yield from story.of_evening(totals, evening)
        yield f'</div>\n<details><summary>Evening {evening.number:d}: slips</summary>\n<div class="slips">\n'
        entries = replace(span, first=evening.first, last=evening.last)
        for slip, on_slip in groupby(entries, lambda entry: entry["slip"]):
            if text := "".join(_slip(on_slip, totals.plays.struck)):
                yield f'<article id="slip-{slip:d}">{text}</article>\n'
        yield "</div></details></section>\n"


def _slip(entries: Iterable[Entry], struck: Mapping[int, Repair]) -> Iterator[str]:
    """A plain line is bare text, since a year has tens of thousands and a phone must take in each tag."""
    for repair, run in groupby(entries, lambda entry: struck.get(entry["n"])):
        lines = ((style, f"{escaped(text)}\n") for entry in run for style, text in lines_of(entry) if text)
        text = "".join(line if kind == "plain" else f'<p class="{kind}">{line}</p>' for kind, line in lines)
        note = f'<p class="repair">{repair.word}: {link_to(repair.slip)}\n</p>' if repair and text else ""
        yield f"<del>{text}</del>{note}" if note else text


def _summary(counts: Counter[str], closing: Entry) -> Iterator[str]:
    figures = tuple((words, f"{counts[name]:,}") for name, words in COUNTED.items())
    yield f'<div class="sheet">{as_html(Figures(figures))}'
    if closing:
        yield (
            f"<p>The latest closing slip is {link_to(closing['slip'])}, of evening {closing['evening']:d}. "
            f"Entries {closing['n'] - 1:d}, last hash: <code>{escaped(closing['previous'])}</code></p>\n"
        )
    yield '<p class="note">This page proves nothing. To check the dice, open check.html.</p></div>\n'
