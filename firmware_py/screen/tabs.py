"""The bottom of the screen: a tab above each button that does something, and any trouble that the box has."""

from functools import lru_cache

from firmware_py.screen.block import Block
from firmware_py.screen.font import BOLD, PLAIN, SMALL, Bitmap, Font, box, rounded, shortened, text
from firmware_py.screen.view import Hint
from hw.keys import BUTTONS
from hw.oled import WIDTH

_GAP = 2
_PADDING = 2
_CLEARANCE = 5  # between a tab and words that are not its own

Span = tuple[int, int]  # It holds a first column, and the one after the last.


def _spans(widths: list[int]) -> list[Span] | None:
    """Left, middle and right. The middle tab makes way for the others, but stays above its button."""
    left, middle, right = widths
    start = min(max((WIDTH - middle) // 2, left + _GAP * bool(left)), WIDTH - right - _GAP * bool(right) - middle)
    if middle and not (left + _GAP * bool(left) <= start < WIDTH // 2 < start + middle):
        return None
    if left + _GAP + right > WIDTH or max(left, right) > WIDTH * 2 // 3:
        return None
    return [(0, left), (start, start + middle), (WIDTH - right, WIDTH)]


def _fitted(labels: list[str], fonts: tuple[Font, ...]) -> tuple[list[Bitmap], Font, list[Span]]:
    """If no font is narrow enough then a label holds a long name, and the widest is shortened."""
    room = WIDTH
    while True:
        for font in fonts:
            words = [text(font, shortened(font, label, room)) for label in labels]
            if spans := _spans([each.width and each.width + 2 * _PADDING for each in words]):
                return words, font, spans
        fonts, room = fonts[-1:], max(each.width for each in words) - 1


def _between(hints: list[Bitmap], taken: list[Span]) -> int:
    """Each hint goes as far right as it can, but never where it would seem to be a tab's."""
    edges = [-_CLEARANCE, *(edge for span in taken for edge in span), WIDTH + _CLEARANCE]
    gaps = [[start + _CLEARANCE, end - _CLEARANCE] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    bits = 0
    for hint in hints:
        if gap := next((gap for gap in reversed(gaps) if gap[1] - gap[0] >= hint.width), None):
            x = gap[0] if gap[0] == 0 and taken else gap[1] - hint.width
            bits |= hint.at(x)
            gap[:] = (x + hint.width + 2 * _CLEARANCE, gap[1]) if x == gap[0] else (gap[0], x - 2 * _CLEARANCE)
    return bits


@lru_cache(maxsize=64)
def tab_row(hints: tuple[Hint, ...], *, small: bool) -> Block:
    labels = [label[:1].upper() + label[1:] for label in (dict(hints).get(button, "") for button in BUTTONS)]
    words, font, spans = _fitted(labels, (SMALL,) if small else (BOLD, PLAIN, SMALL))
    height = SMALL.pitch if small else BOLD.pitch + 1
    top = 1 if small else 1 + (BOLD.height - font.height) // 2
    bits = 0
    for each, (start, end) in zip(words, spans, strict=True):
        if each.width:  # A tab is open at the bottom, towards its button.
            bits |= (rounded(end - start, height + 1).at(start) ^ each.at(start + _PADDING, top))
    taken = [span for each, span in zip(words, spans, strict=True) if each.width]
    others = [f"{key} {label}" for key, label in hints if label and key not in BUTTONS]
    room = max((start - end for (_, end), (start, _) in zip([(0, 0), *taken], [*taken, (WIDTH, 0)], strict=True)))
    for other in others[:1]:
        plain = not small and text(PLAIN, other).width + 2 * _CLEARANCE <= room
        bits |= _between([text(PLAIN if plain else SMALL, each) for each in others], taken) << (1 if plain or small else 3)
    cut = any(each != text(font, label) for each, label in zip(words, labels, strict=True))
    return Block(bits & box(WIDTH, height).bits, height, shortened=cut)


def alert_bar(alert: str) -> Block:
    """It is ruled on either side and not filled, so that it does not run into the tabs."""
    words = text(SMALL, alert)
    x = max(0, WIDTH - words.width) // 2
    rule = box(max(0, x - _GAP), SMALL.height)
    return Block(rule.bits | words.at(x) | rule.at(WIDTH - rule.width), SMALL.pitch, clipped=words.width > WIDTH)
