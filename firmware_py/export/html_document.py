"""A campaign as one HTML document, which has no script and fetches nothing."""

import html
from collections.abc import Iterator
from importlib.resources import files
from itertools import groupby

from firmware_py.export import characters
from firmware_py.export.markup import as_html, escaped
from firmware_py.export.paper import lines_of
from firmware_py.export.plot import plot
from firmware_py.export.span import Span
from firmware_py.export.totals import Totals
from firmware_py.record.keys import CAMPAIGN
from firmware_py.record.snapshot import COUNTED
from rules.words import Figures

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_SOURCES = {"box": "The box's d{}", "real": "Real d{}, typed in", "given": "Given d{}, not rolled"}


def html_document(span: Span) -> Iterator[str]:
    """The entries are read twice, since the sheets go on top."""
    totals = Totals(span)
    name = escaped(totals.snapshot.settings.read(CAMPAIGN) or "Rollbox")
    style = files("firmware_py.export").joinpath("html_document.css").read_text("utf-8")
    evenings = _evenings_in_words(totals)
    yield (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{name}, {evenings}</title>\n<style>\n{style}</style>\n</head>\n<body>\n"
        f"<h1><bdi>{name}</bdi> <small>{evenings}</small></h1>\n"
    )
    yield from _sections(span, totals) if totals.opening else ["<p>The record is empty.</p>\n"]
    yield "</body>\n</html>\n"


def _evenings_in_words(totals: Totals) -> str:
    if not totals.opening:
        return "no evenings"
    first, last = totals.opening["evening"], totals.snapshot.evening
    if first != last:
        return f"evenings {first:d} to {last:d}"
    return f"evening {first:d}" + (f", {escaped(totals.dates[first])}" if totals.dates else "")


def _sections(span: Span, totals: Totals) -> Iterator[str]:
    tables = characters.tables_of(totals, span.reader)
    sections = {
        "Sheets": characters.sheets(tables),
        "Evenings": _evenings(span, totals),
        "Dice": _plots(totals) if totals.faces else None,
        "Tallies": characters.tallies(totals, tables) if totals.tallies else None,
        "Record": _summary(totals),
    }
    shown = {title: pieces for title, pieces in sections.items() if pieces}
    yield "<nav>" + " ".join(f'<a href="#{title.lower()}">{title}</a>' for title in shown) + "</nav>\n"
    if totals.missing:
        lost = "1 entry was" if totals.missing == 1 else f"{totals.missing:,} entries were"
        yield (
            f'<p class="warning">{lost} lost to damage, and a MISSING slip marks each gap. '
            "Compare the sheets with the paper.</p>\n"
        )
    for title, pieces in shown.items():
        as_of = f" <small>as of evening {totals.snapshot.evening:d}</small>" if title == "Sheets" else ""
        yield f'<h2 id="{title.lower()}">{title}{as_of}</h2>\n'
        yield from pieces


def _evenings(span: Span, totals: Totals) -> Iterator[str]:
    first, last = totals.opening["evening"], totals.snapshot.evening
    if first != last:
        yield '<nav aria-label="Evenings">\n'
        # A changed entry could name any evening, but there cannot be more of them than entries.
        yield from (f'<a href="#evening-{n}">{n}</a>\n' for n in range(first, last + 1)[: len(span)])
        yield "</nav>\n"
    for evening, of_evening in groupby(span, lambda entry: entry["evening"]):
        yield (
            f'<h3 id="evening-{evening:d}">Evening {evening:d} '
            f'<small>{escaped(totals.dates.get(evening, ""))}</small> <a href="#">Top</a></h3>\n'
            '<div class="slips">\n'
        )
        for slip, on_slip in groupby(of_evening, lambda entry: entry["slip"]):
            lines = (line for entry in on_slip for line in lines_of(entry) if line.text)
            if text := "".join(f'<p class="{style}">{html.escape(text)}</p>\n' for style, text in lines):
                yield f'<article id="slip-{slip:d}">\n{text}</article>\n'
        yield "</div>\n"


def _plots(totals: Totals) -> Iterator[str]:
    yield (
        '<p class="note">Each bar counts a face, or a run of faces on a large die, voided rolls included. '
        "The dashed line is a fair die's average. With fair dice, every bar of a plot ends inside the "
        'shaded band at least 19 times in 20.</p>\n<div class="panels">\n'
    )
    for source, sides in sorted(totals.faces, key=lambda each: (list(_SOURCES).index(each[0]), each[1])):
        yield plot(escaped(_SOURCES[source].format(sides)), sides, totals.faces[source, sides])
    yield "</div>\n"


def _summary(totals: Totals) -> Iterator[str]:
    yield as_html(Figures(tuple((label, f"{totals.counts[label]:,}") for label in COUNTED)))
    yield (
        f'<p class="note">Entries {totals.opening["n"]:d} to {totals.snapshot.n:d}. '
        f"Last hash <code>{escaped(totals.snapshot.hash)}</code></p>\n"
    )
