"""Words as HTML. Whatever they hold, they stay text."""

import html
import re

from firmware_py.config.names import visible
from rules.words import Banner, Dice, Figures, GridRow, Line, Row, Text

_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]+"
_RIGHT_TO_LEFT_WORDS = re.compile(f"{_RIGHT_TO_LEFT}(?: {_RIGHT_TO_LEFT})*")


def escaped(value: object) -> str:
    """A value as HTML text. Right-to-left words are set apart, or they would reverse the numbers by them."""
    text = html.escape(visible(str(value)))
    return text if text.isascii() else _RIGHT_TO_LEFT_WORDS.sub(r"<bdi>\g<0></bdi>", text)


def link_to(slip: int) -> str:
    return f'<a href="#slip-{slip:d}">#{slip:04d}</a>'


def as_html(line: Line) -> str:
    match line:
        case Text(text):
            return f"<p>{escaped(text)}</p>\n"
        case Row(name, value) | Banner(name, value):
            # A game indents a row that belongs to the line above it.
            kind = "row under" if name.startswith(" ") else "row"
            return f'<p class="{kind}"><span>{escaped(name.strip())}</span> <b>{escaped(value)}</b></p>\n'
        case Figures(values):
            pairs = (
                f"<div><dt>{escaped(label)}</dt> <dd>{escaped(value)}</dd></div>\n" for label, value in values
            )
            return f'<dl class="figures">\n{"".join(pairs)}</dl>\n'
        case GridRow():
            return as_html(line.as_text)
        case Dice():
            return as_html(Row(line.label, " ".join((*line.shown, line.total))))
