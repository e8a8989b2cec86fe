"""A verdict on each kind of die in plain words, and its plot. Only dice that pass are said to look fair."""

from collections import Counter
from collections.abc import Iterator, Mapping

from firmware_py.export.fairness import Bar, Trial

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
    """`faces` go by their source and their die's sides."""
    kinds = sorted(faces, key=lambda each: (list(_SOURCES).index(each[0]), each[1]))
    trials = {(source, sides): Trial(sides, faces[source, sides], len(kinds)) for source, sides in kinds}
    yield '<div class="sheet verdicts">\n'
    for (source, sides), trial in trials.items():
        yield _verdict(_SOURCES[source].format(sides), trial)
    yield f'</div>\n<p class="note">{_METHOD}</p>\n<div class="panels">\n'
    for (source, sides), trial in trials.items():
        yield _figure(_SOURCES[source].format(sides), _NOTES.get(source), trial)
    yield "</div>\n"


def _verdict(title: str, trial: Trial) -> str:
    thrown = f"{trial.throws:,} thrown"
    if trial.is_suspect:
        luck = "Honest dice do this in fewer than 1 campaign of 100."
        return f'<p class="warning"><b>{title} may be unfair.</b> {_fault(trial)} {luck}</p>\n'
    if trial.throws < trial.enough:
        return f"<p><b>{title}: too few to tell.</b> {thrown}, and {trial.enough:,} would be enough.</p>\n"
    return f"<p><b>{title} look fair.</b> {thrown}, and {trial.enough:,} are enough to test.</p>\n"


def _fault(trial: Trial) -> str:
    if trial.mean_is_odd:
        way = "high" if trial.mean > trial.fair_mean else "low"
        return f"They fell too {way}, with an average of {trial.mean:.2f} and not {trial.fair_mean:g}."
    if odd := [bar for bar in trial.bars if bar.is_odd]:
        bar = max(odd, key=lambda bar: abs(bar.times - bar.likely))
        times = f"{bar.times:,} of {trial.throws:,} throws"
        return f"{_label(bar)} came up in {times}, where about {bar.likely:,.0f} was likely."
    return "Some faces came up far more often than others."


def _label(bar: Bar) -> str:
    return str(bar.faces[0]) if len(bar.faces) == 1 else f"{bar.faces[0]}&ndash;{bar.faces[-1]}"


def _figure(title: str, note: str | None, trial: Trial) -> str:
    about = ", ".join(filter(None, (f"{trial.throws:,} thrown", note)))
    listed = " ".join(f"<span><b>{_label(bar)}</b>&times;{bar.times:,}</span>" for bar in trial.bars)
    return (
        f"<figure><h3>{title} <small>{about}</small></h3>\n"
        f"<p>Their average is {trial.mean:.2f}. In the long run it should be {trial.fair_mean:g}.</p>\n"
        f'<svg viewBox="0 0 {_WIDTH} {_FLOOR + 18}" aria-hidden="true">\n'
        f"{''.join(_shapes(trial.bars))}</svg>\n"
        f'<figcaption class="counts">{listed}</figcaption></figure>\n'
    )


def _shapes(bars: list[Bar]) -> Iterator[str]:
    step, scale = _WIDTH / len(bars), _FLOOR / max(max(bar.high, bar.times) for bar in bars)
    for place, bar in enumerate(bars):
        kind, x = "bar outside" if bar.is_odd else "bar", (place + 0.5) * step
        for name, width, low, high in ("band", step, bar.low, bar.high), (kind, 0.6 * step, 0, bar.times):
            yield (
                f'<rect class="{name}" x="{x - width / 2:.1f}" y="{_FLOOR - high * scale:.1f}" '
                f'width="{width:.1f}" height="{(high - low) * scale:.1f}"/>'
            )
        yield f'<text x="{x:.1f}" y="{_FLOOR + 14}">{bar.faces[-1]}</text>\n'
