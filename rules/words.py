"""What a game can say, in terms that fit any device. The firmware lays it out for the screen or the paper."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

_FUDGE_FACES = "--  ++"  # The signs that stand for a d6's faces, from 1 to 6.


@dataclass(frozen=True)
class Text:
    """Words that wrap. Two spaces part phrases, which are kept whole where they can be."""

    text: str
    small: bool = False


@dataclass(frozen=True)
class Row:
    """A name on the left, which the screen may shorten, and a value on the right, which it never does."""

    name: str
    value: str = ""
    small: bool = False
    bold: bool = False  # A bold row is the screen's headline.


@dataclass(frozen=True)
class Banner:
    """Large words. The screen may shorten `text` when it is a name, but never `tail`."""

    text: str
    tail: str = ""


@dataclass(frozen=True)
class Figures:
    """Labelled values, side by side."""

    values: tuple[tuple[str, int | str], ...]


@dataclass(frozen=True)
class Dice:
    """Faces in the order thrown. Each set holds indexes into them, and `marked` has those that count."""

    faces: tuple[int, ...]
    marked: frozenset[int] = frozenset()
    label: str = ""  # The label goes before the dice, and the screen may shorten it.
    total: str = ""  # The total goes after the dice, at the right edge.
    note: str = ""  # The screen puts the note after the total, or under it.
    dropped: frozenset[int] = frozenset()
    added: frozenset[int] = frozenset()  # Another die brought these.
    replaced: frozenset[int] = frozenset()  # These were rolled again.
    special: frozenset[int] = frozenset()  # The screen gives these a shape of their own.
    fudge: bool = False  # They are d6, shown as minus, blank and plus.

    @property
    def shown(self) -> tuple[str, ...]:
        """What is written on each die."""
        return tuple(_FUDGE_FACES[face - 1] if self.fudge else str(face) for face in self.faces)


@dataclass(frozen=True)
class GridRow:
    """One row of a grid. It carries the whole `grid`, headings first, so that all the rows line up."""

    grid: tuple[tuple[str, ...], ...]  # Each row is a name and then its cells.
    index: int

    @property
    def cells(self) -> tuple[str, ...]:
        return self.grid[self.index]

    @property
    def ever_shorter_headings(self) -> list[list[str]]:
        """The headings three times over, with long ones cut shorter each time, to leave room for names."""
        _, *headings = self.grid[0]
        return [[each if len(each) <= 4 else each[:letters] for each in headings] for letters in (12, 6, 2)]

    @property
    def as_text(self) -> Text:
        """The row in words, for where its columns do not fit."""
        name, *cells = self.cells
        labelled = (
            f"{heading} {cell}".strip() for heading, cell in zip(self.grid[0][1:], cells, strict=True)
        )
        is_headings = self.index == 0
        return Text(name if is_headings or not cells else f"{name}:  {',  '.join(labelled)}")


Line = Text | Row | Banner | Figures | Dice | GridRow
Lines = tuple[Line, ...]


def figures(**values: int | str) -> Figures:
    return Figures(tuple(values.items()))


def grid(title: str, names: Sequence[str], columns: Mapping[str, Sequence[str]]) -> Lines:
    """A row of headings, and then a row for each name."""
    rows = ((title, *columns), *zip(names, *columns.values(), strict=True))
    return tuple(GridRow(rows, index) for index in range(len(rows)))


def texts(*paragraphs: str, small: bool = False) -> Lines:
    """A `Text` for each paragraph that is not empty."""
    return tuple(Text(each, small) for each in paragraphs if each)
