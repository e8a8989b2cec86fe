"""What a game can say, in terms that fit any device. The firmware lays it out for the screen or the paper."""

from dataclasses import dataclass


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
    bold: bool = False  # It is the screen's headline.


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
    """Faces in the order thrown. Each set holds places among them, and `marked` has those that count."""

    faces: tuple[int, ...]
    marked: frozenset[int] = frozenset()
    label: str = ""  # It goes before the dice, and the screen may shorten it.
    total: str = ""  # It goes after them, at the right edge.
    note: str = ""  # The screen puts it after the total, or under it.
    dropped: frozenset[int] = frozenset()
    added: frozenset[int] = frozenset()  # Another die brought these.
    replaced: frozenset[int] = frozenset()  # These were rolled again.
    special: frozenset[int] = frozenset()  # The screen gives these a shape of their own.
    fudge: bool = False  # They are d6, shown as minus, blank and plus.

    @property
    def shown(self) -> tuple[str, ...]:
        """What is written on each die."""
        return tuple("- +"[(face - 1) // 2] if self.fudge else str(face) for face in self.faces)


Line = Text | Row | Banner | Figures | Dice
Lines = tuple[Line, ...]


def figures(**values: int | str) -> Figures:
    return Figures(tuple(values.items()))


def texts(*paragraphs: str, small: bool = False) -> Lines:
    """Those that are empty are left out."""
    return tuple(Text(each, small) for each in paragraphs if each)
