"""Laying words out for 32 columns of paper."""

from collections.abc import Iterable

from hw.printed_line import COLUMNS, PrintedLine, Style
from rules.words import Banner, Dice, Figures, GridRow, Line, Row, Text

_SHORTEST_NAME = 8  # With less room for its names than this, a table is written in words.


def header(number: int, title: str, corner: str = "") -> PrintedLine:
    """A slip's first line. The `corner` is left out if there is no room for it."""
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
            is_roomy = len("  ".join([*parts, line.total]).strip()) <= COLUMNS
            lines = _flow(parts, "  " if is_roomy else " ")
            return _ending_in(lines, line.total) if line.total else lines


def _grid_row(row: GridRow) -> list[str]:
    """One row of a table, whose headings are cut until the columns leave room for every name."""
    names, *columns = zip(*row.grid, strict=True)
    for headings in row.ever_shorter_headings:
        cut = ((heading, *column[1:]) for heading, column in zip(headings, columns, strict=True))
        widths = [max(map(_width, column)) for column in cut]
        room = COLUMNS - sum(widths) - len(widths)
        if room >= max(map(_width, names)):
            break
    if room < _SHORTEST_NAME:
        return _texts(row.as_text)
    cells = row.cells[1:] if row.index else headings
    padded = (" " * (width - _width(cell)) + cell for width, cell in zip(widths, cells, strict=True))
    return _ending_in(_wrap(row.cells[0]), " ".join(padded))


def written(dice: Dice) -> list[str]:
    """Each die in print: `[6]` counts, `(2)` was dropped, `+4` was added, and `1>` was rolled again."""
    words = []
    for index, face in enumerate(dice.shown):
        if index in dice.dropped:
            face = f"({face})"
        elif index in dice.marked or dice.fudge:
            face = f"[{face}]"
        if index in dice.added:
            face = f"+{face}"
        if index in dice.replaced:
            face = f"{face}>"
        words.append(face)
    return words


def _ending_in(lines: list[str], value: str) -> list[str]:
    """The lines, with the value at the right edge of the last, or under that if there is no room."""
    *above, last = lines or [""]
    room = COLUMNS - _width(last)
    if len(value) < room:
        return [*above, (last + value.rjust(room)).rstrip()]
    return [*above, last, *(text.rjust(COLUMNS) for text in _wrap(value))]


def _width(text: str) -> int:
    """The most columns that a text may take. Most printers get ASCII, in which a letter may be several."""
    if text.isascii():
        return len(text)
    from anyascii import anyascii

    return max(len(text), len(anyascii(text)))


def _wrap(text: str) -> list[str]:
    """A text as lines. Two spaces part phrases, which are kept whole where they fit."""
    return _flow(text.split("  "), "  ")


def _flow(parts: list[str], gap: str) -> list[str]:
    """Parts from left to right, on as many lines as they take. One that is too long for a line is broken."""
    lines: list[str] = []
    for part in parts:
        if lines and _width(lines[-1] + gap + part) <= COLUMNS:
            lines[-1] += gap + part
        elif _width(part) <= COLUMNS:
            lines.append(part)
        else:
            lines += _flow(part.split(), " ") if " " in part else _flow(list(part), "")
    return lines
