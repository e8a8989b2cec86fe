"""Correcting a play, taking back its answers, and bidding again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, repeat
from typing import NamedTuple

from firmware_py.paper import slip
from firmware_py.record.entry import Kind, canonical
from firmware_py.record.journal import Draft, Journal
from firmware_py.runner.piles import Faces, Mismatch
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Answer, Form, Question, Run, Slot, Thrown, Values
from firmware_py.runner.runner import Runner, draw
from hw.printed_line import PrintedLine, Style
from rules.seating import SEAT_LABEL
from rules.steps import Bids, Choice, Fact, Fix, Offer, Pick, Throw
from rules.words import Banner, Dice, Line, Text


def choices(play: Play, before: int) -> list[int]:
    """The places of the answers that can be taken back, up to but not including place `before`."""
    asked, places = play.run.asked, range(play.run.firm, 0 if play.run.tops_up else before)
    if not play.dice:  # Its forms are put right by a correction.
        return [at for at in places if isinstance(asked[at], Choice | Pick | Offer)]
    return list(places)


def _chooser(question: Question) -> int | None:
    return question.seat if isinstance(question, Choice) else None


def choose_again(runner: Runner, play: Play, place: int, answer: Answer | None = None) -> Play:
    """Take back the answers from this place on, and give another. The same one again changes nothing."""
    question, (_, was) = play.run.asked[place], play.answers[place]
    # A Push with no reason given is still the Push that had one.
    alike = [was, [was[0], None]] if isinstance(question, Choice) else [was]
    if answer and canonical(answer[1]) in map(canonical, alike):
        return play
    earlier = play.back_to(place)
    undone = [event for event in play.run.events[earlier.events_recorded :] if isinstance(event, Fact)]
    words = [PrintedLine(Style.PLAIN, line.text) for fact in undone[:1] for line in slip.lay_out(fact.lines)]
    lines = [*slip.lay_out([Banner("TAKEN BACK:")]), *words]
    repair = Draft(Kind.TAKE_BACK, lines, {"seat": _chooser(question)})
    return runner.advance(earlier.rerun((*earlier.answers, answer)) if answer else earlier, repair=[repair])


class Correctable(NamedTuple):
    answer: int
    place: int  # This is its place among the form's fields.
    slot: Slot
    form: Form

    @property
    def draft(self) -> Values:
        """What the form holds as the correction begins. What it took from a sheet is read afresh."""
        taken = {s.field.name for s in self.form.slots if s.field.fix is Fix.FROM_SHEET and s.is_default}
        return {name: value for name, value in self.form.values.items() if name not in taken}


def correctables(play: Play) -> list[Correctable]:
    """Numbers come first, then numbers of dice, and then seats. What the result booked comes after those."""
    rolled = play.run.firm or len(play.run.asked)
    found = [
        Correctable(answer, place, slot, question)
        for answer, question in enumerate(play.run.asked)
        if isinstance(question, Form)
        for place, slot in enumerate(question.slots)
        if slot.field.fix and slot.value is not None
    ]

    def place(each: Correctable) -> tuple[bool, ...]:
        return each.answer >= rolled, each.slot.is_seat, each.slot.field.fix is Fix.DICE

    return sorted(found, key=place)


def described(play: Play, slot: Slot) -> tuple[str, str]:
    """What the field is, and what it holds."""
    field, value = slot.field, slot.value or 0
    if slot.is_seat:
        role = "Who rolls" if field.label == SEAT_LABEL else field.label
        return field.caption or role, play.table.name(value)
    label, text = field.shown(value)
    return f"{field.caption} {label}".strip(), text


def owner(play: Play, target: Correctable) -> str:
    """Whose a number is, if its form has another like it and its own words do not say."""
    slots, field = target.form.slots, target.slot.field
    is_one_of_several = sum(slot.field.label == field.label for slot in slots) > 1
    seats = [slot.value for slot in slots[: target.place] if slot.is_seat and slot.value is not None]
    is_unclear = is_one_of_several and seats and not (field.caption or target.slot.is_seat)
    return play.table.name(seats[-1]) if is_unclear else ""


def displaced(play: Play, target: Correctable, values: Values) -> str | None:
    """Who would drop out of the play, because the corrected seat is one that they already have in it."""
    seats = (slot for slot in target.form.slots if slot.is_seat and slot.value is not None)
    emptied = (slot for slot in seats if slot.field.name in values and values[slot.field.name] is None)
    return next((described(play, slot)[1] for slot in emptied), None)


class Correction(NamedTuple):
    play: Play
    target: Correctable
    new_terms: bool  # A choice that must stand was made on other terms.
    set_aside: Faces  # These dice were one too many.


def correction(play: Play, target: Correctable, values: Values) -> Correction | None:
    """The play with one number changed. None if that would undo a reveal or a later throw.

    Answers up to the last throw or reveal stand. The later ones go on standing for as long as they can.
    """
    # While forgotten dice are awaited the run stops short, and every answer is one that stands.
    firm = max(play.run.firm, target.answer + 1)
    answers = list(play.answers if play.run.tops_up else play.answers[:firm])
    answers[target.answer] = ["form", values]
    try:
        corrected = replace(
            play.rerun(_less_what_falls_away(play, answers, target.answer)), events_recorded=0
        )
        runs = [*_however_they_fall(corrected)]
    except Mismatch:
        return None
    asked = next(_however_they_fall(play)).asked
    standing = (pair for run in runs for pair in zip(asked, run.asked, strict=False))
    new_terms = any(isinstance(was, Choice) and was != now for was, now in standing)
    corrected = _with_later_answers(corrected, asked, play.answers)
    set_aside = () if corrected.run.tops_up else tuple((_faces(play) - _faces(corrected)).elements())
    return Correction(corrected, target, new_terms, set_aside)


def may_fall_away(play: Play) -> dict[int, str]:
    """The follow-ups that it has had and that a correction may take off offer, by their answer's index."""
    found = {}
    for index, (question, (_, name)) in enumerate(zip(play.run.asked, play.answers, strict=False)):
        offered = question.follow_ups if isinstance(question, Offer) else ()
        if any(each.name == name and each.may_fall_away for each in offered):
            found[index] = name
    return found


def _less_what_falls_away(play: Play, answers: Sequence[Answer], corrected: int) -> Sequence[Answer]:
    """The answers, up to any follow-up that the correction takes off offer, as a miss does a hit's damage."""
    for index, name in may_fall_away(play).items():
        if corrected < index < len(answers):
            run = play.rerun(answers[:index]).run
            on_offer = run.waiting.follow_ups if isinstance(run.waiting, Offer) else ()
            if run.done and name not in (each.name for each in on_offer):
                return answers[:index]
    return answers


def _with_later_answers(play: Play, asked: Sequence[Question], answers: Sequence[Answer]) -> Play:
    """A follow-up's form stands with the roll's new numbers, so that its damage follows the roll.

    Any other answer stands only if its question is just as it was. A follow-up stands whole or not at all.
    """
    before_follow_up = None
    for question, answer in list(zip(asked, answers, strict=False))[len(play.answers) :]:
        now = play.run.waiting
        if isinstance(question, Offer) and isinstance(now, Offer):
            before_follow_up = play
        elif now != question and not (before_follow_up and isinstance(question, Form)):
            break
        try:
            play = play.rerun((*play.answers, answer))
        except Mismatch:
            break
    return play if play.run.done else before_follow_up or play


def _however_they_fall(play: Play) -> Iterator[Run]:
    """Forgotten dice are thrown only if what must stand can do so whatever face they show.

    Otherwise a correction could be refused after its dice had been seen.
    """
    throw = play.run.waiting
    if not (play.run.tops_up and isinstance(throw, Throw)):
        yield play.run
        return
    for face in range(1, throw.sides + 1):
        yield _topped_up(play, face).run


def _topped_up(play: Play, face: int) -> Play:
    """The forgotten dice all show `face`. Any that they add in turn show 1, which adds no more."""
    while play.run.tops_up and isinstance(throw := play.run.waiting, Throw):
        faces = (draw(hand, chain([face] * hand.count, repeat(1))) for hand in throw.hands)
        play, face = play.thrown(dict(enumerate(faces))), 1
    return play


def _faces(play: Play) -> Counter[int]:
    thrown = (event for event in play.run.events if isinstance(event, Thrown))
    return Counter(face for event in thrown for hand in event.faces for face in hand)


def _change(play: Play, old: Slot, new: Slot) -> tuple[str, str]:
    was = " ".join(described(play, old)[old.is_seat :])
    return was, described(play, new)[1] if new.is_seat else " ".join(new.field.shown(new.value or 0))


def _other_changes(target: Correctable, form: Form) -> Iterator[tuple[Slot, Slot]]:
    """One change can bring others with it, as when two sides swap seats.

    A field that cannot be corrected may have a secret in its words, and is left out.
    """
    slots = {slot.field.name: slot for slot in form.slots}
    for old in (slot for slot in target.form.slots if slot.field.fix):
        if old is not target.slot and (new := slots.get(old.field.name)) and new.value != old.value:
            yield old, new


def correct(runner: Runner, correction: Correction) -> Play:
    play, target, new_terms, set_aside = correction
    form = play.run.asked[target.answer]
    form = form if isinstance(form, Form) else target.form
    changes = [(target.slot, form.slots[target.place]), *_other_changes(target, form)]
    lines: list[Line] = [Banner("CORRECTED")]
    for old, new in changes:
        was, now = _change(play, old, new)
        was = f"{owner(play, target)} {was}".strip() if old is target.slot else was
        lines.append(Text(f"It was {now},  not {was}." if new.is_seat else f"{was}  is now {now}."))
    if new_terms:
        lines.append(Text("The choices below were made on the old terms, and are kept by agreement."))
    if len(play.answers) < play.answers_recorded:
        lines.append(Text("What was chosen on the old numbers is undone."))
    if set_aside:
        lines.append(Dice(set_aside, label="Set aside"))
    more = "The dice stand.  What was forgotten is thrown:"
    stands = "The dice stand:" if play.dice else "It now reads:"
    heading = Draft(Kind.SAME_DICE, slip.lay_out([Text(more if play.run.tops_up else stands)]))
    was, now = _change(play, *changes[0])
    repair = Draft(Kind.CORRECTION, slip.lay_out(lines), {"was": was, "now": now, "new_terms": new_terms})
    return runner.advance(replace(play, answers_recorded=target.answer), repair=[repair, heading])


def bids_to_repeat(play: Play) -> int | None:
    """Which answer is the last round of bids, if no dice have been thrown since."""
    last = play.run.firm - 1
    return last if last >= 0 and isinstance(play.run.asked[last], Bids) else None


def _bids_void(cause: str) -> Draft:
    return Draft(Kind.VOID_BIDS, [PrintedLine(Style.HUGE, "BIDS VOID"), *slip.lay_out([Text(cause)])])


def void_bids(journal: Journal, play: int, cause: str) -> None:
    """For a round that was never revealed, so that there is nothing to undo."""
    journal.write([replace(_bids_void(cause), title="Bids", corner=f"see #{play:04d}", feed=True)])


def bid_again(runner: Runner, play: Play, answer: int) -> Play:
    """The round is asked for again, and whatever followed from it is undone."""
    repair = _bids_void("A bid was mistyped. All agree to bid that round again. The dice stand.")
    return runner.advance(play.back_to(answer), repair=[repair])
