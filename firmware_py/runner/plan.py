"""Working out what follows from a play's answers. Nothing here writes, and nothing is shown."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from firmware_py import slip
from firmware_py.record.entry import Kind
from firmware_py.record.journal import Draft
from firmware_py.runner.piles import Faces, Pile
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Thrown
from firmware_py.runner.throws import Landed, dice_lines, draw, piled, throw_draft
from rules.steps import Heading, Throw

# Given a die's sides and how many throws of this plan came before, it gives the faces and their source.
Deal = Callable[[int, int], tuple[Iterator[int], dict[str, Any]]]


class Plan(NamedTuple):
    """The play at its next question, and the entries that take the record there."""

    play: Play
    drafts: list[Draft]
    fault: Exception | None = None  # The procedure broke on its dice, which must still go on record.


def plan(
    play: Play,
    deal: Deal,
    held_up: Callable[[Throw], bool],
    typed: Mapping[int, Faces] | None,
    *,
    headings: bool,
) -> Plan:
    """Run on, throwing dice on the way, until a question or a throw that is `held_up` for the table.

    `typed` holds the faces of any real dice in the throw that is waiting.
    """
    drafts: list[Draft] = []
    told = play.told
    while True:
        facts, title = _tell(play, told, headings=headings)
        drafts += facts
        throw = play.run.waiting
        if not isinstance(throw, Throw) or (typed is None and held_up(throw)):
            return Plan(play, drafts)
        thrown, dice = _throw(play, throw, typed or {}, deal, sum("key" in each.fields for each in drafts))
        thrown[0].title = title
        drafts += thrown
        # A throw's own entry tells its dice. After one that only tops up, the whole hands are told again.
        told, typed = len(play.run.events) + (not play.run.tops_up), None
        try:
            play = play.rerun(play.answers, dice)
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
    play: Play, throw: Throw, typed: Mapping[int, Faces], deal: Deal, earlier: int
) -> tuple[list[Draft], dict[int, Pile]]:
    """One entry for the real dice, if any, and one for the box's. The piles are all the play's."""
    hands = [*zip(play.run.places.items(), throw.hands, strict=True)]
    real = [Landed(*hands[at][0], hands[at][1], faces) for at, faces in typed.items()]
    drafts = [throw_draft(throw.sides, real, {"typed": "real"})] if real else []
    drawn = []
    if len(real) < len(hands):
        stream, source = deal(throw.sides, earlier)
        drawn = [
            Landed(*where, hand, draw(hand, stream))
            for at, (where, hand) in enumerate(hands)
            if at not in typed
        ]
        drafts.append(throw_draft(throw.sides, drawn, source))
    return drafts, piled(play.dice, throw.sides, (*real, *drawn))
