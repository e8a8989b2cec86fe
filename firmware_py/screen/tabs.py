"""The bottom of the screen: a tab above each button that does something, and any trouble that the box has."""

from functools import lru_cache
from itertools import product

from firmware_py.screen.block import Block, placed
from firmware_py.screen.font import BOLD, PLAIN, SMALL, Bitmap, Font, box, rounded, shortened, text
from hw.keys import BUTTONS
from hw.oled import WIDTH

_GAP = 2
_PADDINGS = (3, 2)
_OFF_CENTRE = (14, 24)  # The middle tab may stray this far, and then this far before a name is shortened.
_CLEARANCE = 5  # This gap keeps other words from being read as part of a tab.
_AFTER_ROLL = 42  # Words that start here stay put as ROLL's tab goes from "Roll" to "Check" and back.

Hints = tuple[tuple[str, str], ...]  # Each is a key and what it does.
Span = tuple[int, int]  # It holds a first column, and the one after the last.


def _spans(widths: list[int], stray: int) -> list[Span] | None:
    """Left, middle and right. The middle tab makes way for the others, but stays above its button."""
    left, middle, right = widths
    start = min(
        max((WIDTH - middle) // 2 + 1, left + _GAP * bool(left)), WIDTH - right - _GAP * bool(right) - middle
    )
    if middle and (start < left + _GAP * bool(left) or abs(start + (middle - WIDTH) // 2) > stray):
        return None
    if left + _GAP + right > WIDTH or max(left, right) > WIDTH * 2 // 3:
        return None
    return [(0, left), (start, start + middle), (WIDTH - right, WIDTH)]


def _fitted(labels: list[str], fonts: tuple[Font, ...]) -> tuple[list[Bitmap], Font, list[Span]]:
    """If no font is narrow enough then a label holds a long name, and the widest is shortened."""
    room = WIDTH
    while True:
        for stray, font, padding in product(_OFF_CENTRE, fonts, _PADDINGS):
            words = [text(font, shortened(font, label, room)) for label in labels]
            if spans := _spans([each.width and each.width + 2 * padding for each in words], stray):
                return words, font, spans
        fonts, room = fonts[-1:], max(each.width for each in words) - 1


def _between(
    hints: list[str], taken: list[Span], fonts: tuple[Font, ...], steady: bool, height: int, clearance: int
) -> tuple[int, tuple[str, ...]]:
    """Each hint goes to an edge. In a form it follows ROLL's tab, and stays put as PUSH's comes and goes."""
    edges = [-clearance, *(edge for span in taken for edge in span), WIDTH + clearance]
    gaps = [(start + clearance, end - clearance) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    bits, left_over = 0, []
    for hint in hints:
        for font, (start, end) in product(fonts, reversed(gaps)):
            if (words := text(font, hint)).width > end - start:
                continue
            follows_roll = steady and 0 < start < WIDTH // 3
            x = end - words.width if end == WIDTH and not follows_roll else start
            x = max(x, min(_AFTER_ROLL, end - words.width)) if follows_roll else x
            bits |= words.at(x, 1 + height - font.height)
            at = gaps.index((start, end))
            gaps[at : at + 1] = [(start, x - 2 * _CLEARANCE), (x + words.width + 2 * _CLEARANCE, end)]
            break
        else:
            left_over.append(hint)
    return bits, tuple(left_over)


@lru_cache(maxsize=64)
def tab_row(hints: Hints, *, small: bool, steady: bool) -> tuple[Block, tuple[str, ...]]:
    """The row, and the hints that found no room between its tabs."""
    labels = [label[:1].upper() + label[1:] for label in (dict(hints).get(button, "") for button in BUTTONS)]
    words, font, spans = _fitted(labels, (SMALL,) if small else (BOLD, PLAIN, SMALL))
    height = SMALL.pitch if small else BOLD.pitch + 1
    top = 1 if small else 1 + (BOLD.height - font.height) // 2
    bits, taken = 0, []
    for each, (start, end) in zip(words, spans, strict=True):
        if each.width:  # A tab is open at the bottom, towards its button.
            bits |= rounded(end - start, height + 1).at(start) ^ each.at((start + end - each.width) // 2, top)
            taken.append((start, end))
    others = [f"{key} {label}" for key, label in hints if key not in BUTTONS]
    fonts = (SMALL,) if small else (PLAIN, SMALL)
    between, left_over = _between(others, taken, fonts, steady, fonts[0].height, _CLEARANCE)
    if left_over and not steady:
        tight = _between(others, taken, (SMALL,), steady, fonts[0].height, _GAP)
        between, left_over = min((between, left_over), tight, key=lambda way: len(way[1]))
    return Block((bits | between) & box(WIDTH, height).bits, height), left_over


@lru_cache(maxsize=16)
def key_line(hints: tuple[str, ...]) -> Block:
    """As many hints as fit on a line of their own. One may be cut short at its comma."""
    line = Bitmap(0, 0)
    for hint in hints:
        ways = (line.beside(text(SMALL, words), 2 * _CLEARANCE) for words in (hint, hint.partition(",")[0]))
        line = next((way for way in ways if way.width <= WIDTH), line)
    return placed(line, SMALL.pitch, centred=True)


def alert_bar(alert: str) -> Block:
    """It is ruled on either side and not filled, so that it does not run into the tabs."""
    words = text(SMALL, alert)
    x = max(0, WIDTH - words.width) // 2
    rule = box(max(0, x - _GAP), SMALL.height)
    return Block(rule.bits | words.at(x) | rule.at(WIDTH - rule.width), SMALL.pitch, words.width > WIDTH)
