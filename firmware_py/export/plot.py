"""A verdict on each kind of die in plain words, and its plot. Only dice that pass are said to look fair."""

from collections import Counter
from collections.abc import Iterator, Mapping

from firmware_py.export.fairness import Bar, Fairness

_WIDTH, _FLOOR = 340, 120
_SOURCES = {
    "box": "The box's d{}",
    "real": "Real d{}",
    "fudge": "Real Fudge dice",
    "given": "Given d{}",
}
_NOTES = {"real": "typed in", "fudge": "with 1 for minus and 3 for plus", "given": "not rolled"}
_METHOD = (
    "Each kind of die is tested on its average and on how evenly its faces came up, voided rolls included. "
    "A slight bias takes far more throws to show. In 99 campaigns of 100, honest dice draw no warning, "
    "and keep every bar within the shading."
)


def dice(faces: Mapping[tuple[str, int], Counter[int]]) -> Iterator[str]:
    """The document's section on the dice. `faces` counts each face, by its source and its die's sides."""
    kinds = sorted(faces, key=lambda each: (list(_SOURCES).index(each[0]), each[1]))
    by_kind = {(source, sides): Fairness(sides, faces[source, sides], len(kinds)) for source, sides in kinds}
    yield '<div class="sheet verdicts">\n'
    for (source, sides), fairness in by_kind.items():
        yield _verdict(_SOURCES[source].format(sides), fairness)
    yield f'</div>\n<p class="note">{_METHOD}</p>\n<div class="panels">\n'
    for (source, sides), fairness in by_kind.items():
        yield _figure(_SOURCES[source].format(sides), _NOTES.get(source), fairness)
    yield "</div>\n"


def _verdict(title: str, fairness: Fairness) -> str:
    thrown = f"{fairness.throws:,} thrown"
    if fairness.is_suspect:
        luck = "Honest dice do this in fewer than 1 campaign of 100."
        return f'<p class="warning"><b>{title} may be unfair.</b> {_fault(fairness)} {luck}</p>\n'
    if fairness.throws < fairness.enough:
        return f"<p><b>{title}: too few to tell.</b> {thrown}, and {fairness.enough:,} would be enough.</p>\n"
    return f"<p><b>{title} look fair.</b> {thrown}, and {fairness.enough:,} are enough to test.</p>\n"


def _fault(fairness: Fairness) -> str:
    """A sentence that says what is odd about suspect dice."""
    if fairness.mean_is_odd:
        way = "high" if fairness.mean > fairness.fair_mean else "low"
        return f"They fell too {way}, with an average of {fairness.mean:.2f} and not {fairness.fair_mean:g}."
    if odd := [bar for bar in fairness.bars if bar.is_odd]:
        bar = max(odd, key=lambda bar: abs(bar.times - bar.likely))
        times = f"{bar.times:,} of {fairness.throws:,} throws"
        return f"{_label(bar)} came up in {times}, where about {bar.likely:,.0f} was likely."
    return "Some faces came up far more often than others."


def _label(bar: Bar) -> str:
    return str(bar.faces[0]) if len(bar.faces) == 1 else f"{bar.faces[0]}&ndash;{bar.faces[-1]}"


def _figure(title: str, note: str | None, fairness: Fairness) -> str:
    about = ", ".join(filter(None, (f"{fairness.throws:,} thrown", note)))
    listed = " ".join(f"<span><b>{_label(bar)}</b>&times;{bar.times:,}</span>" for bar in fairness.bars)
    return (
        f"<figure><h3>{title} <small>{about}</small></h3>\n"
        f"<p>Their average is {fairness.mean:.2f}. In the long run it should be {fairness.fair_mean:g}.</p>\n"
        f'<svg viewBox="0 0 {_WIDTH} {_FLOOR + 18}" aria-hidden="true">\n'
        f"{''.join(_shapes(fairness.bars))}</svg>\n"
        f'<figcaption class="counts">{listed}</figcaption></figure>\n'
    )


def _shapes(bars: list[Bar]) -> Iterator[str]:
    """The plot's SVG: each bar, over the band within which fair dice would keep it, and its label."""
    pitch = _WIDTH / len(bars)
    scale = _FLOOR / max(max(bar.high, bar.times) for bar in bars)
    for index, bar in enumerate(bars):
        x = (index + 0.5) * pitch
        band = ("band", pitch, bar.low, bar.high)
        column = ("bar outside" if bar.is_odd else "bar", 0.6 * pitch, 0, bar.times)
        for name, width, low, high in (band, column):
            yield (
                f'<rect class="{name}" x="{x - width / 2:.1f}" y="{_FLOOR - high * scale:.1f}" '
                f'width="{width:.1f}" height="{(high - low) * scale:.1f}"/>'
            )
        yield f'<text x="{x:.1f}" y="{_FLOOR + 14}">{bar.faces[-1]}</text>\n'
