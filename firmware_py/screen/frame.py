"""Fitting a view onto the screen.

Ever smaller scales are tried until one fits. A view that is too long even for the smallest is shown a screen
at a time, above a line that marks which. An alert never changes how many there are.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from firmware_py.screen.block import Block
from firmware_py.screen.font import BOLD, SMALL, box
from firmware_py.screen.parts import LARGE_SCALES, OVERFLOWING, SCALES, Scale, blocks
from firmware_py.screen.tabs import Footer, Hints, footers
from firmware_py.screen.view import Cells, Options, Part, Style, Title, View
from hw.oled import HEIGHT, WIDTH
from hw.oled_windows import BANDS
from rules.words import Banner, Dice, GridRow, Row, Text

_GLASS = box(WIDTH, HEIGHT).bits
_SURE_ROOM = HEIGHT - 2 * SMALL.pitch  # An alert and the smallest tabs leave this much.
_ROOM = HEIGHT - BOLD.pitch - 1  # The usual tabs leave this much.
_MOST_LINES = 4  # A screen in the large style has no more, apart from hints.
_BAND = HEIGHT // BANDS
_MOST_GAP = 3  # Two parts are no more than this many pixels apart.
_MANY_DICE = 10  # More than this many are a heap.

Drawn = Sequence[Sequence[Block]]  # It holds each part's blocks.


class Frame(NamedTuple):
    bands: bytes  # The pixels are packed as the display takes them.
    clipped: bool  # Something is out of sight.


def render(view: View, alert: str = "") -> Frame:
    """The pixels of a view, with any `alert` above its tabs."""
    screens = _screens(view.parts, view.style)
    ways = footers(hints_shown(view), alert, view.steady)
    if screens and not alert:
        ways = [(_progress_line(len(screens), view.screen), *footer) for footer in ways]
    layouts = product(screens[view.screen % len(screens)], ways) if screens else _layouts(view, ways)
    for drawn, footer in layouts:
        clipped = _height([footer, *drawn]) > HEIGHT
        if not clipped:
            break
    heights = [_height([part]) for part in drawn]
    room = HEIGHT - _height([footer])
    if not screens and view.parts and _is_headline(view.parts[0]):
        tops = _tops_on_bands(heights, room)
    else:
        has_fields = any(isinstance(part, Cells) for part in view.parts)  # They bring their own spacing.
        tops = _tops(heights, room, view.steady or bool(screens), most_gap=0 if has_fields else _MOST_GAP)
    bits = 0
    for y, part in zip((*tops, room), (*drawn, footer), strict=True):
        for block in part:
            bits |= block.bits << y
            clipped |= block.clipped
            y += block.height
    columns = (bits & _GLASS).to_bytes(WIDTH * BANDS, "little")
    return Frame(b"".join([columns[band::BANDS] for band in range(BANDS)]), clipped)


def screen_count(view: View) -> int:
    return len(_screens(view.parts, view.style)) or 1


def hints_shown(view: View) -> Hints:
    return tuple((key, label) for key, label in view.hints.items() if label)


def _progress_line(count: int, gone_by: int) -> Block:
    """A line across the screen, solid along this screen's share of it and dotted along the rest."""
    index = gone_by % count
    solid = range(index * WIDTH // count, (index + 1) * WIDTH // count)
    return Block(sum(box(1, 1).at(x) for x in range(WIDTH) if x in solid or x % 4 == 0), 2)


def _height(drawn: Drawn) -> int:
    return sum([block.height for part in drawn for block in part])


def _draw(parts: Sequence[Part], scale: Scale, steady: bool) -> Drawn:
    return [blocks(part, scale, not steady) for part in parts]


def _has_too_many_lines(parts: Sequence[Part], drawn: Drawn) -> bool:
    """Whether there are more lines than the large style allows. Hints in small type do not count."""
    lines = sum(len(each) for part, each in zip(parts, drawn, strict=True) if not _is_hint(part))
    return lines > _MOST_LINES


def _is_hint(part: Part) -> bool:
    return isinstance(part, Text | Row) and part.small


def _is_headline(part: Part) -> bool:
    return isinstance(part, Row) and part.bold


def _layouts(view: View, ways: Sequence[Footer]) -> Iterator[tuple[Drawn, Footer]]:
    """The ways to draw a view on one screen, largest first.

    The large style comes to the smallest type only where an alert has taken its room.
    """
    large = view.style is Style.LARGE
    for scale in (*LARGE_SCALES, *SCALES[-3:]) if large else SCALES:
        drawn = _draw(view.parts, scale, view.steady)
        if large and scale in LARGE_SCALES and _has_too_many_lines(view.parts, drawn):
            continue
        for footer in ways[:1] if scale.airy else ways:
            yield drawn, footer


def _fits_one_screen(parts: Sequence[Part], style: Style) -> bool:
    """Whether some scale fits the parts on one screen, even under an alert."""
    steady = style is Style.STEADY
    if style is Style.LARGE:
        drawn = _draw(parts, LARGE_SCALES[-1], steady)
        if _height(drawn) > _ROOM or _has_too_many_lines(parts, drawn):
            return False
        return _height(drawn) <= _SURE_ROOM or _height(_draw(parts, SCALES[-1], steady)) <= _SURE_ROOM
    return any(_height(_draw(parts, scale, steady)) <= _SURE_ROOM for scale in (SCALES[0], SCALES[-1]))


@lru_cache(maxsize=16)
def _screens(parts: tuple[Part, ...], style: Style) -> Sequence[tuple[Drawn, Drawn]]:
    """Each screen of a long view, drawn twice: under its heading, and under a smaller one.

    A view that fits on one screen has none.
    """
    if _fits_one_screen(parts, style):
        return []
    steady = style is Style.STEADY
    # A heap of dice goes last, so that the first screen says what they came to, or lists the answers.
    is_list = any(isinstance(part, Options) for part in parts)
    few = 0 if is_list else _MANY_DICE
    body = sorted(parts, key=lambda part: isinstance(part, Dice) and len(part.faces) > few)
    first = body[0]
    repeated = isinstance(first, Title | Banner | GridRow) or _is_headline(first)
    heading = [body.pop(0)] if repeated and len(blocks(first, OVERFLOWING, not steady)) == 1 else []
    usual, small = (_draw(heading, scale, steady) for scale in (OVERFLOWING, SCALES[-1]))
    screens: list[list[Block]] = [[]]
    for part in _draw(body, SCALES[-3] if is_list else OVERFLOWING, steady):
        for block in part:
            is_full = style is Style.LARGE and len(heading) + len(screens[-1]) == _MOST_LINES
            if is_full or _height([*small, screens[-1], [block]]) > _SURE_ROOM:
                screens.append([])
            screens[-1].append(block)
    return [([*usual, screen], [*small, screen]) for screen in screens]


def _tops(heights: Sequence[int], room: int, steady: bool, most_gap: int) -> Iterator[int]:
    """Where each part starts. The parts are centred, or in a `steady` view are kept to the top."""
    spare = room - sum(heights)
    between = len(heights) - 1
    # A steady view leaves a pixel above its footer. In any other, the top and the bottom get a share too.
    share = (spare - 1) // max(1, between) if steady else spare // (between + 2)
    gap = max(0, min(most_gap, share))
    y = 0 if steady else max(0, spare - gap * between) // 2
    for height in heights:
        yield y
        y += height + gap
        if steady:  # Only the title has a full gap under it.
            gap = min(gap, 1)


def _tops_on_bands(heights: Sequence[int], room: int) -> Iterator[int]:
    """Where each part starts under a headline: on one of the display's bands if it can, to send less."""
    y = 0
    for index, height in enumerate(heights):
        latest = room - sum(heights[index:])
        share = max(0, latest - y) // (len(heights) - index + 1) if index else 0
        band = round((y + share) / _BAND) * _BAND
        y = band if y <= band <= latest else y + share
        yield y
        y += height
