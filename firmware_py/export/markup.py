"""Words as HTML. Whatever they hold, they stay text."""

import html

from firmware_py.export.paper import visible
from rules.words import Banner, Dice, Figures, Line, Row, Text


def escaped(value: object) -> str:
    return html.escape(visible(str(value)))


def as_html(line: Line) -> str:
    match line:
        case Text(text):
            return f"<p>{escaped(text)}</p>\n"
        case Row(name, value) | Banner(name, value):
            # A game indents a row that belongs to the line above it.
            kind = "row under" if name.startswith(" ") else "row"
            return f'<p class="{kind}"><bdi>{escaped(name.strip())}</bdi> <b>{escaped(value)}</b></p>\n'
        case Figures(values):
            pairs = (
                f"<div><dt>{escaped(label)}</dt> <dd>{escaped(value)}</dd></div>\n" for label, value in values
            )
            return f'<dl class="figures">\n{"".join(pairs)}</dl>\n'
        case Dice():
            return as_html(Row(line.label, " ".join((*line.shown, line.total))))
