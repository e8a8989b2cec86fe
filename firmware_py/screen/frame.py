"""Fitting a view onto the screen.

Ever smaller scales are tried until one fits. A view that is too long even for the smallest is shown a screen
at a time, above a rule that marks which. An alert never changes how many there are.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from firmware_py.screen.block import Block
from firmware_py.screen.font import BOLD, SMALL, box
from firmware_py.screen.parts import LARGE_SCALES, OVERFLOWING, SCALES, Scale, blocks
from firmware_py.screen.tabs import Hints, alert_bar, key_line, tab_row
from firmware_py.screen.view import Cells, Options, Part, Style, Title, View
from hw.keys import BUTTONS, Key
from hw.oled import HEIGHT, WIDTH
from hw.oled_windows import BANDS
from rules.words import Banner, Dice, GridRow, Row, Text

_GLASS = box(WIDTH, HEIGHT).bits
_SURE_ROOM = HEIGHT - 2 * SMALL.pitch  # This is left by an alert and the smallest tabs.
_ROOM = HEIGHT - BOLD.pitch - 1  # This is left by the usual tabs.
_MOST_LINES = 4  # A screen in the large style has no more, apart from hints.
_BAND = HEIGHT // BANDS
_MOST_GAP = 3
_MANY_DICE = 10

Drawn = Sequence[Sequence[Block]]  # It holds each part's blocks.
Footer = tuple[Block, ...]


class Frame(NamedTuple):
    bands: bytes  # The pixels are packed as the display takes them.
    clipped: bool  # Something is out of sight.


def render(view: View, alert: str = "") -> Frame:
    screens = _screens(view.parts, view.style)
    footers = _footers(hints_shown(view), alert, view.steady)
    if screens and not alert:
        footers = [(_place_among(len(screens), view.screen), *footer) for footer in footers]
    layouts = product(screens[view.screen % len(screens)], footers) if screens else _layouts(view, footers)
    for drawn, footer in layouts:
        if (spare := HEIGHT - _height([footer, *drawn])) >= 0:
            break
    heights, room = [_height([part]) for part in drawn], HEIGHT - _height([footer])
    if not screens and any(isinstance(part, Row) and part.bold for part in view.parts[:1]):
        tops = _in_bands(heights, room)
    else:
        fields = any(isinstance(part, Cells) for part in view.parts)  # They bring their own spacing.
        tops = _close(heights, room, steady=view.steady or bool(screens), most_gap=0 if fields else _MOST_GAP)
    bits, clipped = 0, spare < 0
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


def _place_among(count: int, gone_by: int) -> Block:
    """A rule across the screen, solid along this screen's share of it and dotted along the rest."""
    at = gone_by % count
    solid = range(at * WIDTH // count, (at + 1) * WIDTH // count)
    return Block(sum(box(1, 1).at(x) for x in range(WIDTH) if x in solid or x % 4 == 0), 2)


def _height(drawn: Drawn) -> int:
    return sum([block.height for part in drawn for block in part])


def _draw(parts: Sequence[Part], scale: Scale, steady: bool) -> Drawn:
    return [blocks(part, scale, not steady) for part in parts]


def _footers(hints: Hints, alert: str, steady: bool) -> list[Footer]:
    """What may go under the body, tallest first."""
    bar = (alert_bar(alert),) if alert else ()
    bare = bar or (Block(0, 1),)  # The tails of a list's last line hang a row below it.
    if not hints:
        return [bare]
    tabs = any(key in BUTTONS for key, _ in hints)
    row, left_over = tab_row(hints, small=False, steady=steady)
    if steady and not alert:  # With no tab to show, `*` and `#` are not worth smaller type.
        return [(row,)] if tabs else [(row,), bare]
    if alert or not tabs:
        small_row, _ = tab_row(hints, small=True, steady=steady)
        return [(*bar, row), (*bar, small_row), *([bar] if alert and not tabs else [])]
    if all(hint.startswith(Key.BACK) for hint in left_over):
        return [(row,)]
    # What the tabs crowd out goes where an alert would, or else is cut short at its comma.
    brief = tuple((key, label if key in BUTTONS else label.partition(",")[0]) for key, label in hints)
    return [(key_line(left_over), row), (tab_row(brief, small=False, steady=steady)[0],)]


def _lines(parts: Sequence[Part], drawn: Drawn) -> int:
    return sum(len(each) for part, each in zip(parts, drawn, strict=True) if not _is_hint(part))


def _is_hint(part: Part) -> bool:
    return isinstance(part, Text | Row) and part.small


def _layouts(view: View, footers: Sequence[Footer]) -> Iterator[tuple[Drawn, Footer]]:
    """The large style comes to the smallest type only where an alert has taken its room."""
    large = view.style is Style.LARGE
    for scale in (*LARGE_SCALES, *SCALES[-3:]) if large else SCALES:
        drawn = _draw(view.parts, scale, view.steady)
        if not (large and scale in LARGE_SCALES and _lines(view.parts, drawn) > _MOST_LINES):
            for footer in footers[:1] if scale.airy else footers:
                yield drawn, footer


def _fits_one_screen(parts: Sequence[Part], style: Style) -> bool:
    steady = style is Style.STEADY
    if style is Style.LARGE:
        drawn = _draw(parts, LARGE_SCALES[-1], steady)
        if _height(drawn) > _ROOM or _lines(parts, drawn) > _MOST_LINES:
            return False
        return _height(drawn) <= _SURE_ROOM or _height(_draw(parts, SCALES[-1], steady)) <= _SURE_ROOM
    return any(_height(_draw(parts, scale, steady)) <= _SURE_ROOM for scale in (SCALES[0], SCALES[-1]))


@lru_cache(maxsize=16)
def _screens(parts: tuple[Part, ...], style: Style) -> Sequence[tuple[Drawn, Drawn]]:
    """Each screen of a long view, under its heading and under a smaller one. A short view has none."""
    if _fits_one_screen(parts, style):
        return []
    steady = style is Style.STEADY
    # A heap of dice goes last, so that the first screen says what they came to, or lists the answers.
    is_list = any(isinstance(part, Options) for part in parts)
    few = 0 if is_list else _MANY_DICE
    body = sorted(parts, key=lambda part: isinstance(part, Dice) and len(part.faces) > few)
    first = body[0]
    repeated = isinstance(first, Title | Banner | GridRow) or (isinstance(first, Row) and first.bold)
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


def _close(heights: Sequence[int], room: int, *, steady: bool, most_gap: int) -> Iterator[int]:
    """Where each part starts. Spare rows go between them, and in a steady view mostly under the title."""
    spare = room - sum(heights)
    gap = max(0, min(most_gap, (spare - steady) // max(1, len(heights) + (-1 if steady else 1))))
    y = 0 if steady else max(0, spare - gap * (len(heights) - 1)) // 2
    for place, height in enumerate(heights):
        yield y
        y += height + (min(gap, 1) if steady and place else gap)


def _in_bands(heights: Sequence[int], room: int) -> Iterator[int]:
    """Under a headline, each part starts on one of the display's bands if it can, which sends fewer bytes."""
    y = 0
    for place, height in enumerate(heights):
        latest = room - sum(heights[place:])
        share = max(0, latest - y) // (len(heights) - place + 1) if place else 0
        band = round((y + share) / _BAND) * _BAND
        yield (y := band if y <= band <= latest else y + share)
        y += height
