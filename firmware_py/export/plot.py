"""A bar for each face, or for each run of a large die's faces, over the band that fair dice would keep to."""

from collections import Counter
from math import ceil, exp, isqrt, lgamma, log
from typing import NamedTuple

_RISK = 1 / 20  # This is the chance that fair dice put any bar outside the band.
_MOST_BARS, _RUNS = 20, 10
_WIDTH, _HEIGHT = 340, 170
_TOP, _FLOOR = 10, 150


class _Bar(NamedTuple):
    faces: range
    times: int
    average: float
    low: int
    high: int

    @property
    def label(self) -> str:
        return str(self.faces[0]) if len(self.faces) == 1 else f"{self.faces[0]}&ndash;{self.faces[-1]}"

    @property
    def fair(self) -> bool:
        return self.low <= self.times <= self.high

    @property
    def expected(self) -> str:
        return f"{self.low:,} to {self.high:,} times, {self.average:,.1f} on average"


def fair_range(dice: int, chance: float, bars: int) -> tuple[int, int]:
    """The fewest and most times that a bar should count. The risk is shared among all the bars' two tails."""
    tail = _RISK / bars / 2

    def likelihood(times: int) -> float:
        ways = lgamma(dice + 1) - lgamma(times + 1) - lgamma(dice - times + 1)
        return exp(ways + times * log(chance) + (dice - times) * log(1 - chance))

    def edge(start: int, step: int) -> int:
        times, beyond = start, likelihood(start)
        while beyond <= tail:
            times += step
            beyond += likelihood(times)
        return times

    # Past ten standard deviations there is nothing to add.
    middle, reach = int(dice * chance), 5 * isqrt(dice) + 10
    return edge(max(0, middle - reach), 1), edge(min(dice, middle + reach), -1)


def _bars(sides: int, counts: Counter[int]) -> list[_Bar]:
    dice, size = counts.total(), 1 if sides <= _MOST_BARS else ceil(sides / _RUNS)
    runs = [range(1, sides + 1)[start : start + size] for start in range(0, sides, size)]
    bars = []
    for faces in runs:
        times, chance = sum(counts[face] for face in faces), len(faces) / sides
        bars.append(_Bar(faces, times, dice * chance, *fair_range(dice, chance, len(runs))))
    return bars


def plot(title: str, sides: int, counts: Counter[int]) -> str:
    if sides not in range(2, 257):
        raise ValueError("no such die")
    dice, bars = counts.total(), _bars(sides, counts)
    first, last = bars[0], bars[-1]
    each = "face" if len(first.faces) == 1 else f"run of {len(first.faces)} faces"
    expected = f"Fair dice would show each {each} {first.expected}."
    if len(last.faces) < len(first.faces):
        expected += f" The last is shorter, so {last.expected}."
    outside = ", ".join(bar.label for bar in bars if not bar.fair)
    verdict = f"Outside that range: {outside}." if outside else f"Every {each.split()[0]} is in that range."
    listed = " ".join(f"<span><b>{bar.label}</b>&times;{bar.times:,}</span>" for bar in bars)
    return (
        f"<figure><h3>{title} <small>{dice:,} {'die' if dice == 1 else 'dice'}</small></h3>\n"
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{title}. {verdict}">\n'
        f"{_shapes(bars)}</svg>\n"
        f'<figcaption><p>{expected} {verdict}</p><p class="counts">{listed}</p></figcaption></figure>\n'
    )


def _shapes(bars: list[_Bar]) -> str:
    tallest = max(1, *(max(bar.high, bar.times) for bar in bars))
    left = 8 + 7 * len(str(tallest))
    step = (_WIDTH - left) / len(bars)

    def y(times: float) -> float:
        return round(_FLOOR - (_FLOOR - _TOP) * times / tallest, 1)

    band, marks, mean = "", [], ""
    for place, bar in enumerate(bars):
        start, end = (round(left + edge * step, 1) for edge in (place, place + 1))
        band += f"M{start} {y(bar.high)}H{end}V{y(bar.low)}H{start}z"
        mean += f"{'L' if place else 'M'}{start} {y(bar.average)}H{end}"
        marks += [
            f'<rect class="{"bar" if bar.fair else "bar outside"}" x="{start + 0.2 * step:.1f}" '
            f'y="{y(bar.times)}" width="{0.6 * step:.1f}" height="{_FLOOR - y(bar.times):.1f}">'
            f"<title>{bar.label}: {bar.times:,}</title></rect>",
            f'<text x="{start + step / 2:.1f}" y="{_FLOOR + 14}" text-anchor="middle">{bar.faces[-1]}</text>',
        ]
    shapes = [
        f'<path class="band" d="{band}"/>',
        *marks,
        f'<path class="mean" d="{mean}"/>',
        f'<path class="axis" d="M{left} {_FLOOR}H{_WIDTH}"/>',
    ]
    labelled: list[int] = []
    for times in (0, bars[0].high, bars[0].low, tallest):
        if all(abs(y(times) - y(other)) > 11 for other in labelled):
            labelled.append(times)
            shapes.append(f'<text x="{left - 5}" y="{y(times) + 4:.1f}" text-anchor="end">{times}</text>')
    return "\n".join(shapes)
