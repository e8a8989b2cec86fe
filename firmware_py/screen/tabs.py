"""The bottom of the screen: a tab above each button that does something, and any trouble that the box has."""

from functools import lru_cache
from itertools import product

from firmware_py.screen.block import Block, placed
from firmware_py.screen.font import BOLD, PLAIN, SMALL, Bitmap, Font, box, rounded, shortened, text
from hw.keys import BUTTONS, Key
from hw.oled import WIDTH

_GAP = 2
_PADDINGS = (3, 2)
_OFF_CENTRE = (14, 24)  # The middle tab may stray this far, and then this far before a name is shortened.
_CLEARANCE = 5  # This gap keeps other words from being read as part of a tab.
_AFTER_ROLL = 42  # Words that start here stay put as ROLL's tab goes from "Roll" to "Check" and back.

Hints = tuple[tuple[str, str], ...]  # Each is a key and what it does.
Span = tuple[int, int]  # It holds a first column, and the one after the last.
Footer = tuple[Block, ...]


def footers(hints: Hints, alert: str, steady: bool) -> list[Footer]:
    """The ways to draw what goes under a view's parts, tallest first."""
    bar = (_alert_bar(alert),) if alert else ()
    bare = bar or (Block(0, 1),)  # The tails of a list's last line hang a pixel below it.
    if not hints:
        return [bare]
    has_tabs = any(key in BUTTONS for key, _ in hints)
    row, left_over = _tab_row(hints, small=False, steady=steady)
    if steady and not alert:  # With no tab to show, `*` and `#` are not worth smaller type.
        return [(row,)] if has_tabs else [(row,), bare]
    if alert or not has_tabs:
        small_row, _ = _tab_row(hints, small=True, steady=steady)
        ways: list[Footer] = [(*bar, row), (*bar, small_row)]
        return [*ways, bar] if alert and not has_tabs else ways
    if all(hint.startswith(Key.BACK) for hint in left_over):
        return [(row,)]
    # What the tabs crowd out goes where an alert would, or else is cut short at its comma.
    brief = tuple((key, label if key in BUTTONS else label.partition(",")[0]) for key, label in hints)
    brief_row, _ = _tab_row(brief, small=False, steady=steady)
    return [(_key_line(left_over), row), (brief_row,)]


def _spans(widths: list[int], off_centre: int) -> list[Span] | None:
    """Where the left, middle and right tabs go, or None if they do not fit. An absent tab has no width.

    The middle tab makes way for the others, but only so far `off_centre`, so that it stays above its button.
    """
    left, middle, right = widths
    earliest = left + _GAP if left else 0
    latest = WIDTH - middle - (right + _GAP if right else 0)
    start = min(max((WIDTH - middle) // 2 + 1, earliest), latest)
    if middle and (start < earliest or abs(start + (middle - WIDTH) // 2) > off_centre):
        return None
    if left + _GAP + right > WIDTH or max(left, right) > WIDTH * 2 // 3:
        return None
    return [(0, left), (start, start + middle), (WIDTH - right, WIDTH)]


def _fitted(labels: list[str], fonts: tuple[Font, ...]) -> tuple[list[Bitmap], Font, list[Span]]:
    """The tabs' labels in the first font that fits, with that font and their spans.

    If no font is narrow enough then a label holds a long name, and the widest is shortened until they fit.
    """
    room = WIDTH
    while True:
        for off_centre, font, padding in product(_OFF_CENTRE, fonts, _PADDINGS):
            words = [text(font, shortened(font, label, room)) for label in labels]
            widths = [each.width + 2 * padding if each.width else 0 for each in words]
            if spans := _spans(widths, off_centre):
                return words, font, spans
        fonts = fonts[-1:]
        room = max(each.width for each in words) - 1


def _between_tabs(
    hints: list[str], taken: list[Span], fonts: tuple[Font, ...], steady: bool, height: int, clearance: int
) -> tuple[int, tuple[str, ...]]:
    """Put each hint in the rightmost gap that has room. Returns the bits, and the hints that found none."""
    edges = [-clearance, *(edge for span in taken for edge in span), WIDTH + clearance]
    gaps = [(start + clearance, end - clearance) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    bits = 0
    left_over = []
    for hint in hints:
        for font, (start, end) in product(fonts, reversed(gaps)):
            words = text(font, hint)
            latest = end - words.width
            if latest < start:
                continue
            if steady and 0 < start < WIDTH // 3:
                # In a form it follows ROLL's tab, and so stays put as PUSH's comes and goes.
                x = max(start, min(_AFTER_ROLL, latest))
            else:
                x = latest if end == WIDTH else start
            bits |= words.at(x, 1 + height - font.height)
            index = gaps.index((start, end))
            gaps[index : index + 1] = [(start, x - 2 * _CLEARANCE), (x + words.width + 2 * _CLEARANCE, end)]
            break
        else:
            left_over.append(hint)
    return bits, tuple(left_over)


@lru_cache(maxsize=64)
def _tab_row(hints: Hints, *, small: bool, steady: bool) -> tuple[Block, tuple[str, ...]]:
    """The row of tabs, and the other hints that found no room between them."""
    labels = [dict(hints).get(button, "") for button in BUTTONS]
    labels = [label[:1].upper() + label[1:] for label in labels]
    words, font, spans = _fitted(labels, (SMALL,) if small else (BOLD, PLAIN, SMALL))
    height = SMALL.pitch if small else BOLD.pitch + 1
    top = 1 if small else 1 + (BOLD.height - font.height) // 2
    bits = 0
    taken = []
    for label, (start, end) in zip(words, spans, strict=True):
        if label.width:  # A tab is open at the bottom, towards its button.
            tab = rounded(end - start, height + 1).at(start)
            bits |= tab ^ label.at((start + end - label.width) // 2, top)
            taken.append((start, end))
    others = [f"{key} {label}" for key, label in hints if key not in BUTTONS]
    fonts = (SMALL,) if small else (PLAIN, SMALL)
    between, left_over = _between_tabs(others, taken, fonts, steady, fonts[0].height, _CLEARANCE)
    if left_over and not steady:  # More may fit in the smallest type, closer to the tabs.
        tight, still_left = _between_tabs(others, taken, (SMALL,), steady, fonts[0].height, _GAP)
        if len(still_left) < len(left_over):
            between, left_over = tight, still_left
    return Block((bits | between) & box(WIDTH, height).bits, height), left_over


@lru_cache(maxsize=16)
def _key_line(hints: tuple[str, ...]) -> Block:
    """As many hints as fit on a line of their own. One may be cut short at its comma."""
    line = Bitmap(0, 0)
    for hint in hints:
        ways = (line.beside(text(SMALL, words), 2 * _CLEARANCE) for words in (hint, hint.partition(",")[0]))
        line = next((way for way in ways if way.width <= WIDTH), line)
    return placed(line, SMALL.pitch, centred=True)


def _alert_bar(alert: str) -> Block:
    """An alert between two bars. The words are not on a filled strip, which would run into the tabs."""
    words = text(SMALL, alert)
    x = max(0, WIDTH - words.width) // 2
    bar = box(max(0, x - _GAP), SMALL.height)
    return Block(bar.bits | words.at(x) | bar.at(WIDTH - bar.width), SMALL.pitch, words.width > WIDTH)
