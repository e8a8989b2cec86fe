"""Working out what follows from a play's answers. Nothing here writes, and nothing is shown."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple

from firmware_py import slip
from firmware_py.record.entry import Kind
from firmware_py.record.journal import Draft
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Faces, Thrown
from firmware_py.runner.throws import dice_lines, draw, throw_draft
from rules.steps import Heading, Throw

# Given a die's sides and how many throws of this plan came before, it gives the faces and their source.
Deal = Callable[[int, int], tuple[Iterator[int], dict[str, Any]]]


class Plan(NamedTuple):
    """The play at its next question, and the entries that take the record there."""

    play: Play
    drafts: list[Draft]
    fault: Exception | None = None  # The procedure broke on its dice, which must still go on record.


def plan(
    play: Play, deal: Deal, own_seats: Collection[int], typed: Mapping[int, Faces] | None, *, headings: bool
) -> Plan:
    """Run on, throwing dice on the way. `typed` holds the faces of `own_seats` for the throw that waits."""
    drafts: list[Draft] = []
    told = play.told
    while True:
        facts, title = _tell(play, told, headings=headings)
        drafts += facts
        throw = play.run.waiting
        if not isinstance(throw, Throw) or (typed is None and any(h.seat in own_seats for h in throw.hands)):
            return Plan(play, drafts)
        thrown, dice = _throw(
            throw, play.run.hands, typed or {}, deal, sum("key" in d.fields for d in drafts)
        )
        thrown[0].title = title
        drafts += thrown
        told, typed = len(play.run.events) + 1, None
        try:
            play = play.rerun(play.answers, {**play.dice, **dice})
        except Exception as fault:
            return Plan(play, drafts, fault)


def _tell(play: Play, told: int, *, headings: bool) -> tuple[list[Draft], str]:
    """Drafts of the events after the first `told`, and any heading that is left with nothing under it."""
    drafts, title = [], ""
    for event in play.run.events[told:]:
        if isinstance(event, Heading):
            title = event.title if headings else ""
            continue
        if isinstance(event, Thrown):  # Only a correction tells old dice again.
            drafts.append(Draft(Kind.SAME_DICE, dice_lines(zip(event.throw.hands, event.faces, strict=True))))
        else:
            drafts.append(Draft(event.kind, slip.lay_out(event.lines), event.data, title=title))
        title = ""
    return drafts, title


def _throw(
    throw: Throw, first: int, typed: Mapping[int, Faces], deal: Deal, earlier: int
) -> tuple[list[Draft], dict[int, Faces]]:
    """One entry for the real dice, if any, and one for the box's."""
    hands = dict(enumerate(throw.hands, first))
    real = {first + place: (hands[first + place], faces) for place, faces in typed.items()}
    drafts = [throw_draft(throw.sides, real, {"typed": "real"})] if real else []
    drawn = {}
    if len(real) < len(hands):
        stream, source = deal(throw.sides, earlier)
        drawn = {index: (hand, draw(hand, stream)) for index, hand in hands.items() if index not in real}
        drafts.append(throw_draft(throw.sides, drawn, source))
    return drafts, {index: faces for index, (_, faces) in (real | drawn).items()}
