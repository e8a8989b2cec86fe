"""Putting things right. Nothing is erased, every repair prints, and only a void leads to new dice."""

from dataclasses import replace
from typing import NamedTuple

from firmware_py import slip
from firmware_py.record.entry import Kind
from firmware_py.record.journal import Draft, Journal
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Form, Mismatch, Slot, Values
from firmware_py.runner.runner import Runner
from hw.printed_line import PrintedLine, Style
from rules.steps import Choice, Fact, Offer
from rules.words import Banner, Dice, Line, Text


def can_take_back(play: Play) -> bool:
    return bool(play.dice) and play.recorded > play.run.firm


def can_take_back_at_once(runner: Runner, play: Play) -> bool:
    """The `*` key will not go on from one player's answer to the answer of another."""
    if not can_take_back(play):
        return False
    stored = runner.journal.snapshot.play
    return stored is not None and stored.taken_back in ([], [_chooser(play)])


def _chooser(play: Play) -> int | None:
    question = play.run.asked[play.recorded - 1]
    return question.seat if isinstance(question, Choice) else None


def take_back(runner: Runner, play: Play) -> Play:
    kept = play.recorded - 1
    if isinstance(play.run.asked[kept - 1], Offer):
        kept -= 1
    earlier = play.rerun(play.answers[:kept])
    undone = [event for event in play.run.events[earlier.run.told :] if isinstance(event, Fact)]
    words = [PrintedLine(Style.PLAIN, line.text) for fact in undone[:1] for line in slip.lay_out(fact.lines)]
    lines = [*slip.lay_out([Banner("TAKEN BACK:")]), *words]
    repair = Draft(Kind.TAKE_BACK, lines, {"seat": _chooser(play)})
    return runner.advance(replace(earlier, told=earlier.run.told), repair=repair, kept=kept)


class Correctable(NamedTuple):
    answer: int
    place: int  # This is its place among the form's fields.
    slot: Slot


def correctables(play: Play) -> list[Correctable]:
    return [
        Correctable(answer, place, slot)
        for answer, question in enumerate(play.run.asked[: play.run.firm])
        if isinstance(question, Form)
        for place, slot in enumerate(question.slots)
        if slot.field.correctable and slot.value is not None
    ]


def described(slot: Slot) -> tuple[str, str]:
    label, text = slot.field.shown(slot.value or 0)
    return f"{slot.field.caption} {label}".strip(), text


class Correction(NamedTuple):
    play: Play
    target: Correctable
    new_terms: bool  # A choice that must stand was made on other terms.


def correction(play: Play, target: Correctable, values: Values) -> Correction | None:
    """The play with one number changed. None if that would take other dice or undo a reveal.

    Answers up to the last throw or reveal stand. A later one stands only if its question is just as it was.
    """
    answers = list(play.answers[: play.run.firm])
    answers[target.answer] = ["form", values]
    try:
        corrected = replace(play.rerun(answers), told=0)
    except Mismatch:
        return None
    standing = zip(play.run.asked, corrected.run.asked, strict=False)
    new_terms = any(isinstance(was, Choice) and was != now for was, now in standing)
    for question, answer in zip(play.run.asked[len(answers) :], play.answers[len(answers) :], strict=True):
        if corrected.run.waiting != question:
            break
        corrected = corrected.rerun((*corrected.answers, answer))
    return Correction(corrected, target, new_terms)


def correct(runner: Runner, correction: Correction) -> Play:
    play, target, new_terms = correction
    form = play.run.asked[target.answer]
    slot = form.slots[target.place] if isinstance(form, Form) else target.slot
    was, now = " ".join(described(target.slot)), " ".join(slot.field.shown(slot.value or 0))
    lines: list[Line] = [Banner("CORRECTED"), Text(f"{was}  is now {now}."), Text("The dice stand:")]
    if new_terms:
        lines.insert(2, Text("The choices below were made on the old terms, and are kept by agreement."))
    repair = Draft(Kind.CORRECTION, slip.lay_out(lines), {"was": was, "now": now, "new_terms": new_terms})
    return runner.advance(play, repair=repair, kept=target.answer)


def void(journal: Journal, cause: str = "") -> None:
    """Throw the last play away, in public. It needs only the record, so it works when the procedure does not.

    A void with a `cause` is the box's doing, and counts against no seat.
    """
    if (play := journal.snapshot.play) is None:
        return
    words: list[Line] = [Text(f"{play.title} #{play.id:04d} does not count. {cause}".strip())]
    hands = sorted(play.hands)
    words += [Text("Dice thrown away:")] if hands else []
    for hand in hands:
        words += [Text(hand.label), Dice(tuple(hand.faces))]
    seats = [] if cause else sorted({hand.seat for hand in hands})
    lines = [PrintedLine(Style.HUGE, "VOID"), *slip.lay_out(words)]
    fields = {"play": play.id, "ledger": {play.game: play.before}}
    data = {"seats": seats, "cause": cause or "asked for"}
    journal.write(
        [Draft(Kind.VOID, lines, data, fields, title="Void", corner=f"see #{play.id:04d}", feed=True)]
    )
