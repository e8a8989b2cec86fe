"""Fitting a view onto the screen.

Ever smaller scales are tried until one fits. A view that is too long even for the smallest is shown a screen
at a time, and the first button that is free turns to the next. An alert never changes how many there are.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from firmware_py.screen.block import Block
from firmware_py.screen.font import SMALL, box
from firmware_py.screen.parts import OVERFLOWING, SCALES, Scale, blocks
from firmware_py.screen.tabs import Hints, alert_bar, key_line, tab_row
from firmware_py.screen.view import Cells, Options, Part, Title, View
from hw.keys import BUTTONS, Key
from hw.oled import HEIGHT, WIDTH
from hw.oled_windows import BANDS
from rules.words import Banner, Dice, Row

_GLASS = box(WIDTH, HEIGHT).bits
_SURE_ROOM = HEIGHT - 2 * SMALL.pitch  # This is left by an alert and the smallest tabs.
_BAND = HEIGHT // BANDS
_MOST_GAP = 3
_MANY_DICE = 10

Drawn = Sequence[Sequence[Block]]  # It holds each part's blocks.
Footer = tuple[Block, ...]


class Frame(NamedTuple):
    bands: bytes  # The pixels are packed as the display takes them.
    clipped: bool  # Something is out of sight, and no key brings it in.


def render(view: View, alert: str = "") -> Frame:
    screens = _screens(view.parts, view.steady)
    footers = _footers(hints_shown(view), alert, view.steady)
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
    bits, clipped = 0, spare < 0 or (len(screens) > 1 and more_button(view._replace(screen=0)) is None)
    for y, part in zip((*tops, room), (*drawn, footer), strict=True):
        for block in part:
            bits |= block.bits << y
            clipped |= block.clipped
            y += block.height
    columns = (bits & _GLASS).to_bytes(WIDTH * BANDS, "little")
    return Frame(b"".join([columns[band::BANDS] for band in range(BANDS)]), clipped)


def screen_count(view: View) -> int:
    return len(_screens(view.parts, view.steady)) or 1


def more_button(view: View) -> Key | None:
    """The button that shows more of a long view. If a result uses all three, ROLL does so first."""
    if (count := screen_count(view)) == 1:
        return None
    last_resort = Key.ROLL if not view.steady and view.screen + 1 < count else None
    return next((button for button in BUTTONS if not view.hints.get(button)), last_resort)


def hints_shown(view: View) -> Hints:
    hints = dict(view.hints)
    if button := more_button(view):
        count = screen_count(view)
        at = view.screen % count + 1
        hints[button] = f"{'More' if at < count else 'Top'} {at}/{count}"
    return tuple((key, label) for key, label in hints.items() if label)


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
    # What the tabs crowd out goes where an alert would. Only `#`, the way to every repair, must have room.
    if not any(hint.startswith(Key.MENU) for hint in left_over):
        return [(key_line(left_over), row), (row,)]
    small_row, left_by_small = tab_row(hints, small=True, steady=steady)
    return [(key_line(left_over), row), (key_line(left_by_small), small_row)]


def _layouts(view: View, footers: Sequence[Footer]) -> Iterator[tuple[Drawn, Footer]]:
    for scale in SCALES:
        drawn = _draw(view.parts, scale, view.steady)
        for footer in footers if scale is OVERFLOWING or scale.plain is SMALL else footers[:1]:
            yield drawn, footer


@lru_cache(maxsize=16)
def _screens(parts: tuple[Part, ...], steady: bool) -> Sequence[tuple[Drawn, Drawn]]:
    """Each screen of a long view, under its heading and under a smaller one. A short view has none."""
    if any(_height(_draw(parts, scale, steady)) <= _SURE_ROOM for scale in (SCALES[0], SCALES[-1])):
        return []
    # A heap of dice goes last, so that the first screen says what they came to, or lists the answers.
    few = 0 if any(isinstance(part, Options) for part in parts) else _MANY_DICE
    body = sorted(parts, key=lambda part: isinstance(part, Dice) and len(part.faces) > few)
    first = body[0]
    repeated = isinstance(first, Title | Banner) or (isinstance(first, Row) and first.bold)
    heading = [body.pop(0)] if repeated and len(blocks(first, OVERFLOWING, not steady)) == 1 else []
    usual, small = (_draw(heading, scale, steady) for scale in (OVERFLOWING, SCALES[-1]))
    screens: list[list[Block]] = [[]]
    for part in _draw(body, OVERFLOWING, steady):
        for block in part:
            if _height([*small, screens[-1], [block]]) > _SURE_ROOM:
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
