"""The record as one HTML page, which has no script and fetches nothing."""

import html
from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import groupby

from firmware_py.export.paper import lines_of, visible
from firmware_py.export.plot import plot
from firmware_py.export.span import Span
from firmware_py.export.totals import Totals
from firmware_py.record.entry import Entry
from firmware_py.record.snapshot import COUNTED
from rules import catalogue

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_SOURCES = {"box": "The box's d{}", "real": "Real d{}, typed in", "given": "Given d{}, not rolled"}


def html_document(entries: Span) -> Iterator[str]:
    """The entries are read twice, since the totals go on top."""
    totals = Totals(entry for entry in entries.from_the_start() if entry["n"] >= entries.first)
    title = _title(totals)
    style = files("firmware_py.export").joinpath("html_document.css").read_text("utf-8")
    yield (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{title}</title>\n<style>\n{style}"
        f"</style>\n</head>\n<body>\n<h1>{title}</h1>\n"
    )
    if totals.first:
        yield from _summary(totals)
        yield from _tallies(totals)
        yield from _plots(totals)
        yield from _slips(entries)
    else:
        yield "<p>The record is empty.</p>\n"
    yield "</body>\n</html>\n"


def _text(value: object) -> str:
    return html.escape(visible(str(value)))


def _title(totals: Totals) -> str:
    if not totals.first:
        return "Rollbox"
    first, last = totals.first["evening"], totals.last["evening"]
    if first != last:
        return _text(f"Rollbox, evenings {first} to {last}")
    date = totals.first["data"].get("date")
    return _text(f"Rollbox, evening {first}" + (f", {date}" if date else ""))


def _summary(totals: Totals) -> Iterator[str]:
    yield '<dl class="figures">\n'
    yield from (f"<div><dt>{label}</dt><dd>{totals.counts[label]:,}</dd></div>\n" for label in COUNTED)
    yield (
        f'</dl>\n<p class="note">Entries {totals.first["n"]:d} to {totals.last["n"]:d}. '
        f"Last hash <code>{_text(totals.last['hash'])}</code></p>\n"
    )


def _tallies(totals: Totals) -> Iterator[str]:
    if not totals.tallies:
        return
    several = len({game for game, _ in totals.tallies}) > 1
    yield '<h2>Tallies</h2>\n<p class="note">As put right. A voided play counts for nothing.</p>\n'
    yield '<div class="panels">\n'
    for (game, label), amounts in totals.tallies.items():
        which = f" <small>{_text(catalogue.TITLES.get(game, game))}</small>" if several else ""
        yield f"<table><caption>{_text(label)}{which}</caption>\n"
        for name, amount in amounts.most_common():
            yield f'<tr><th scope="row"><bdi>{_text(name)}</bdi></th><td>{amount:,}</td></tr>\n'
        yield "</table>\n"
    yield "</div>\n"


def _plots(totals: Totals) -> Iterator[str]:
    if not totals.faces:
        return
    yield (
        '<h2>Dice</h2>\n<p class="note">Each bar counts a face, voided rolls included. The dashed line is a '
        "fair die's average. With fair dice, every bar of a plot ends inside the shaded band at least "
        '19 times in 20.</p>\n<div class="panels">\n'
    )
    for source, sides in sorted(totals.faces, key=lambda each: (list(_SOURCES).index(each[0]), each[1])):
        yield plot(_text(_SOURCES[source].format(sides)), sides, totals.faces[source, sides])
    yield "</div>\n"


def _slips(entries: Iterable[Entry]) -> Iterator[str]:
    for evening, of_evening in groupby(entries, lambda entry: entry["evening"]):
        yield f'<h2>Slips of evening {evening:d}</h2>\n<div class="slips">\n'
        for slip, on_slip in groupby(of_evening, lambda entry: entry["slip"]):
            yield f'<article id="slip-{slip:d}">\n'
            for entry in on_slip:
                yield "".join(
                    f'<p class="{style}">{html.escape(text)}</p>\n' for style, text in lines_of(entry) if text
                )
            yield "</article>\n"
        yield "</div>\n"
