"""Whether the dice look fair, in plain words, with a plot of each die.

Every bar of every plot is a chance for luck to look like bias, so one risk of a false alarm covers them all.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate
from math import ceil, exp, isqrt, lgamma, log
from typing import NamedTuple

_RISK = 1 / 100
_ENOUGH = 5  # With fewer than this to a bar on average, even a loaded die would pass.
_MOST_BARS, _RUNS = 20, 10
_WIDTH, _FLOOR = 340, 120
_SOURCES = {
    "box": "The box's d{}",
    "real": "Real d{}, typed in",
    "fudge": "Real Fudge dice, with 1 for minus and 3 for plus",
    "given": "Given d{}, not rolled",
}


class Bar(NamedTuple):
    """Fair dice keep it from `low` to `high`. `luck` is at least how often they put some bar this far out."""

    faces: range
    times: int
    average: float
    low: int
    high: int
    luck: float

    @property
    def label(self) -> str:
        return str(self.faces[0]) if len(self.faces) == 1 else f"{self.faces[0]}&ndash;{self.faces[-1]}"


def bars_of(sides: int, counts: Counter[int], plots: int) -> Iterator[Bar]:
    dice, size = counts.total(), 1 if sides <= _MOST_BARS else ceil(sides / _RUNS)
    runs = [range(1, sides + 1)[start : start + size] for start in range(0, sides, size)]
    tails, reach = 2 * len(runs) * plots, 5 * isqrt(dice) + 10  # That is ten standard deviations or more.
    for faces in runs:
        times, chance = sum(counts[face] for face in faces), len(faces) / sides
        near = range(max(0, int(dice * chance) - reach), min(dice, int(dice * chance) + reach) + 1)
        odds = [_binomial(each, dice, chance) for each in near]
        below, above = (bisect_right([*accumulate(each)], _RISK / tails) for each in (odds, odds[::-1]))
        at = times - near.start
        luck = tails * min(sum(odds[: max(0, at + 1)]), sum(odds[max(0, at) :]))
        yield Bar(faces, times, dice * chance, near[below], near[-1 - above], luck)


def _binomial(times: int, dice: int, chance: float) -> float:
    ways = lgamma(dice + 1) - lgamma(times + 1) - lgamma(dice - times + 1)
    return exp(ways + times * log(chance) + (dice - times) * log(1 - chance))


def _verdict(bars: list[Bar], subject: str = "They") -> str:
    if (worst := min(bars, key=lambda bar: bar.luck)).luck <= _RISK:
        campaigns = float(f"{1 / max(worst.luck, 1e-6):.1g}")
        return (
            f"{worst.label} came up {worst.times:,} times, where about {worst.average:,.0f} was likely. "
            f"Luck alone does this in about 1 campaign in {campaigns:,.0f}, or fewer."
        )
    enough = max(bar.average for bar in bars) >= _ENOUGH
    return f"{subject} look fair." if enough else f"{subject} are too few to tell."


def dice(faces: Mapping[tuple[str, int], Counter[int]]) -> Iterator[str]:
    """`faces` go by their source and their die's sides."""
    plots = {
        _SOURCES[source].format(sides): [*bars_of(sides, faces[source, sides], len(faces))]
        for source, sides in sorted(faces, key=lambda each: (list(_SOURCES).index(each[0]), each[1]))
    }
    odd = {title: bars for title, bars in plots.items() if any(bar.luck <= _RISK for bar in bars)}
    yield from (f'<p class="warning">{title}: {_verdict(bars)}</p>\n' for title, bars in odd.items())
    if not odd:
        yield f"<p><b>{_verdict([bar for bars in plots.values() for bar in bars], 'The dice')}</b></p>\n"
    yield (
        '<p class="note">A bar counts a face, or a run of faces, voided rolls included. Fair dice keep every '
        'bar here within the shading in 99 campaigns of 100.</p>\n<div class="panels">\n'
    )
    for title, bars in plots.items():
        listed = " ".join(f"<span><b>{bar.label}</b>&times;{bar.times:,}</span>" for bar in bars)
        yield (
            f"<figure><h3>{title} <small>{sum(bar.times for bar in bars):,} thrown</small></h3>\n"
            f'<p>{_verdict(bars)}</p>\n<svg viewBox="0 0 {_WIDTH} {_FLOOR + 18}" aria-hidden="true">\n'
            f'{"".join(_shapes(bars))}</svg>\n<figcaption class="counts">{listed}</figcaption></figure>\n'
        )
    yield "</div>\n"


def _shapes(bars: list[Bar]) -> Iterator[str]:
    step, scale = _WIDTH / len(bars), _FLOOR / max(max(bar.high, bar.times) for bar in bars)
    for place, bar in enumerate(bars):
        kind, x = "bar outside" if bar.luck <= _RISK else "bar", (place + 0.5) * step
        for name, width, low, high in ("band", step, bar.low, bar.high), (kind, 0.6 * step, 0, bar.times):
            yield (
                f'<rect class="{name}" x="{x - width / 2:.1f}" y="{_FLOOR - high * scale:.1f}" '
                f'width="{width:.1f}" height="{(high - low) * scale:.1f}"/>'
            )
        yield f'<text x="{x:.1f}" y="{_FLOOR + 14}">{bar.faces[-1]}</text>\n'
