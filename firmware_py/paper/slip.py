"""Laying words out for 32 columns of paper."""

from collections.abc import Iterable

from hw.printed_line import COLUMNS, PrintedLine, Style
from rules.words import Banner, Dice, Figures, GridRow, Line, Row, Text

_SHORTEST_NAME = 8  # With less room for its names than this, a table is written in words.


def header(number: int, title: str, corner: str = "") -> PrintedLine:
    left = f"#{number:04d}  {title.upper()}"
    room = COLUMNS - len(left)
    return PrintedLine(Style.BOLD, left + corner.rjust(room) if corner and len(corner) < room else left)


def lay_out(lines: Iterable[Line]) -> list[PrintedLine]:
    return [
        PrintedLine(Style.TALL if isinstance(line, Banner) else Style.PLAIN, text)
        for line in lines
        for text in _texts(line)
        if text
    ]


def _texts(line: Line) -> list[str]:
    match line:
        case Text(text):
            return _wrap(text)
        case Banner(text, tail):
            return _wrap(f"{text}  {tail}" if tail else text)
        case Row(name, value):
            return _ending_in(_wrap(name), value)
        case Figures(values):
            return _flow([f"{label} {value}" for label, value in values], "   ")
        case GridRow():
            return _grid_row(line)
        case Dice():
            parts = [f"{line.label}:", *written(line)] if line.label else written(line)
            lines = _flow(parts, "  " if len("  ".join([*parts, line.total]).strip()) <= COLUMNS else " ")
            return _ending_in(lines, line.total) if line.total else lines


def _grid_row(row: GridRow) -> list[str]:
    names, *columns = zip(*row.grid, strict=True)
    for headings in row.ever_shorter_headings:
        cut = ((heading, *column[1:]) for heading, column in zip(headings, columns, strict=True))
        widths = [max(map(_width, column)) for column in cut]
        if (room := COLUMNS - sum(widths) - len(widths)) >= max(map(_width, names)):
            break
    if room < _SHORTEST_NAME:
        return _texts(row.as_text)
    name, cells = row.cells[0], row.cells[1:] if row.index else headings
    padded = (" " * (width - _width(cell)) + cell for width, cell in zip(widths, cells, strict=True))
    return _ending_in(_wrap(name), " ".join(padded))


def written(dice: Dice) -> list[str]:
    """A die that counts is `[6]`, a dropped one `(2)`, an added one `+4`, and one rolled again `1>`."""
    words = []
    for place, face in enumerate(dice.shown):
        if place in dice.dropped:
            face = f"({face})"
        elif place in dice.marked or dice.fudge:
            face = f"[{face}]"
        words.append("+" * (place in dice.added) + face + ">" * (place in dice.replaced))
    return words


def _ending_in(lines: list[str], value: str) -> list[str]:
    """The value goes at the right edge of the last line, or under it if there is no room."""
    *above, last = lines or [""]
    room = COLUMNS - _width(last)
    if len(value) < room:
        return [*above, (last + value.rjust(room)).rstrip()]
    return [*above, last, *(text.rjust(COLUMNS) for text in _wrap(value))]


def _width(text: str) -> int:
    """Most printers get ASCII, in which one letter may become several."""
    if text.isascii():
        return len(text)
    from anyascii import anyascii

    return max(len(text), len(anyascii(text)))


def _wrap(text: str) -> list[str]:
    """Two spaces part phrases, which are kept whole where they fit."""
    return _flow(text.split("  "), "  ")


def _flow(parts: list[str], gap: str) -> list[str]:
    lines: list[str] = []
    for part in parts:
        if lines and _width(lines[-1] + gap + part) <= COLUMNS:
            lines[-1] += gap + part
        elif _width(part) <= COLUMNS:
            lines.append(part)
        else:
            lines += _flow(part.split(), " ") if " " in part else _flow(list(part), "")
    return lines
