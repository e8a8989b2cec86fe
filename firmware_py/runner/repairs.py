"""The repairs that run a play again: taking an answer back, correcting a form, and bidding again.

Each changes the play's answers, drafts the words that announce the repair, and gives both to
`Runner.advance`. A void runs nothing, and is in `voids.py`.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from firmware_py.paper import slip
from firmware_py.record.entry import Kind, canonical
from firmware_py.record.journal import Draft, Journal
from firmware_py.runner.piles import Faces
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Answer, Form, Slot, Thrown, Values
from firmware_py.runner.runner import Runner
from firmware_py.runner.standing_answers import with_form_changed
from hw.printed_line import PrintedLine, Style
from rules.seating import SEAT_LABEL
from rules.steps import Bids, Choice, Fact, Fix, Offer, Pick
from rules.words import Banner, Dice, Line, Text

# Taking an answer back


def answers_to_take_back(play: Play, before: int) -> list[int]:
    """The indexes of the answers that can be taken back, up to but not including index `before`."""
    if play.run.tops_up:
        return []
    indexes = range(play.run.firm, before)
    if not play.dice:  # Its forms are put right by a correction.
        return [index for index in indexes if isinstance(play.run.asked[index], Choice | Pick | Offer)]
    return list(indexes)


def choose_again(runner: Runner, play: Play, index: int, answer: Answer | None = None) -> Play:
    """Take back the answers from `index` on, and give any new `answer`. The same again changes nothing."""
    question = play.run.asked[index]
    _, old_value = play.answers[index]
    same_values = [old_value]
    seat = None
    if isinstance(question, Choice):
        same_values.append([old_value[0], None])  # A Push with no reason is still the Push that had one.
        seat = question.seat
    if answer and canonical(answer[1]) in map(canonical, same_values):
        return play
    earlier = play.back_to(index)
    undone = [event for event in play.run.events[earlier.events_recorded :] if isinstance(event, Fact)]
    lines = slip.lay_out([Banner("TAKEN BACK:")])
    if undone:  # `record/outcomes.py` goes by this quotation, to know where to start striking out.
        lines += [PrintedLine(Style.PLAIN, line.text) for line in slip.lay_out(undone[0].lines)]
    if answer:
        earlier = earlier.rerun((*earlier.answers, answer))
    return runner.advance(earlier, repair=[Draft(Kind.TAKE_BACK, lines, {"seat": seat})])


# Correcting a form: `correctables` lists its fields, `correction` tries new values, and `correct` commits.


class Correctable(NamedTuple):
    """A field that can be corrected, in a form that a play has answered."""

    answer_index: int  # The form's index among the play's answers.
    slot_index: int
    slot: Slot
    form: Form

    @property
    def draft(self) -> Values:
        """What the form holds as the correction begins. What it took from a sheet is read afresh."""
        from_sheet = {
            slot.field.name
            for slot in self.form.slots
            if slot.field.fix is Fix.FROM_SHEET and slot.is_default
        }
        return {name: value for name, value in self.form.values.items() if name not in from_sheet}


def correctables(play: Play) -> list[Correctable]:
    """The fields that can be corrected: the roll's numbers, dice and seats, then those of its follow-ups."""
    answers_of_the_roll = play.run.firm or len(play.run.asked)
    found = [
        Correctable(answer_index, slot_index, slot, question)
        for answer_index, question in enumerate(play.run.asked)
        if isinstance(question, Form)
        for slot_index, slot in enumerate(question.slots)
        if slot.field.fix and slot.value is not None
    ]

    def listing_order(target: Correctable) -> tuple[bool, ...]:
        return (
            target.answer_index >= answers_of_the_roll,
            target.slot.is_seat,
            target.slot.field.fix is Fix.DICE,
        )

    return sorted(found, key=listing_order)


def described(play: Play, slot: Slot) -> tuple[str, str]:
    """What the field is and what it holds, in words."""
    field = slot.field
    value = slot.value or 0
    if slot.is_seat:
        who = "Who rolls" if play.dice else "Who"
        role = who if field.label == SEAT_LABEL else field.label
        return field.caption or role, play.table.name(value)
    label, text = field.shown(value)
    return f"{field.caption} {label}".strip(), text


def owner(play: Play, target: Correctable) -> str:
    """Whose a number is. It is empty unless the form has another like it, and its own words do not say."""
    slots, field = target.form.slots, target.slot.field
    is_one_of_several = sum(slot.field.label == field.label for slot in slots) > 1
    seats = [slot.value for slot in slots[: target.slot_index] if slot.is_seat and slot.value is not None]
    is_unclear = is_one_of_several and seats and not (field.caption or target.slot.is_seat)
    return play.table.name(seats[-1]) if is_unclear else ""


def displaced(play: Play, target: Correctable, values: Values) -> str | None:
    """Who would drop out of the play, because the corrected seat is one that they already have in it."""
    seats = (slot for slot in target.form.slots if slot.is_seat and slot.value is not None)
    emptied = (slot for slot in seats if slot.field.name in values and values[slot.field.name] is None)
    return next((described(play, slot)[1] for slot in emptied), None)


class Correction(NamedTuple):
    """A corrected play that is not on record yet, so that the table can see what it would come to."""

    play: Play
    target: Correctable
    new_terms: bool  # A choice that must stand was made on other terms, so everyone has to agree.
    set_aside: Faces  # The dice that the play no longer needs.


def correction(play: Play, target: Correctable, values: Values) -> Correction | None:
    """Try the play with these values in the target's form. None if that would undo a reveal or a throw."""
    result = with_form_changed(play, target.answer_index, values)
    if result is None:
        return None
    corrected, new_terms = result
    unused = _faces_in_use(play) - _faces_in_use(corrected)
    set_aside = () if corrected.run.tops_up else tuple(unused.elements())
    return Correction(corrected, target, new_terms, set_aside)


def _faces_in_use(play: Play) -> Counter[int]:
    thrown = (event for event in play.run.events if isinstance(event, Thrown))
    return Counter(face for event in thrown for hand in event.faces for face in hand)


def correct(runner: Runner, correction: Correction) -> Play:
    """Commit a correction. Its slip says what was changed, and then has the whole play afresh."""
    play, target, new_terms, set_aside = correction
    question = play.run.asked[target.answer_index]
    form = question if isinstance(question, Form) else target.form
    changes = [(target.slot, form.slots[target.slot_index]), *_other_changes(target, form)]
    lines: list[Line] = [Banner("CORRECTED")]
    for old, new in changes:
        was, now = _change_in_words(play, old, new)
        if old is target.slot:
            was = f"{owner(play, target)} {was}".strip()
        lines.append(Text(f"It was {now},  not {was}." if new.is_seat else f"{was}  is now {now}."))
    if new_terms:
        lines.append(Text("The choices below were made on the old terms, and are kept by agreement."))
    if len(play.answers) < play.answers_recorded:
        lines.append(Text("What was chosen on the old numbers is undone."))
    if set_aside:
        lines.append(Dice(set_aside, label="Set aside"))
    was, now = _change_in_words(play, *changes[0])
    repair = [
        Draft(Kind.CORRECTION, slip.lay_out(lines), {"was": was, "now": now, "new_terms": new_terms}),
        Draft(Kind.SAME_DICE, slip.lay_out([Text(_lead_in(play))])),
    ]
    # The move stores the answers afresh, from the corrected form on.
    return runner.advance(replace(play, answers_recorded=target.answer_index), repair=repair)


def _other_changes(target: Correctable, form: Form) -> Iterator[tuple[Slot, Slot]]:
    """The old and new slots of the fields that changed along with the target, as when two sides swap seats.

    A field that cannot be corrected may have a secret in its words, and is left out.
    """
    new_slots = {slot.field.name: slot for slot in form.slots}
    for old in target.form.slots:
        new = new_slots.get(old.field.name)
        if old.field.fix and old is not target.slot and new and new.value != old.value:
            yield old, new


def _change_in_words(play: Play, old: Slot, new: Slot) -> tuple[str, str]:
    """What a field was and what it is now. A seat is given only as the name of whoever has it."""
    label, text = described(play, old)
    was = text if old.is_seat else f"{label} {text}"
    now = described(play, new)[1] if new.is_seat else " ".join(new.field.shown(new.value or 0))
    return was, now


def _lead_in(play: Play) -> str:
    """The line that stands above a corrected play, where that is printed afresh."""
    if play.run.tops_up:
        return "The dice stand.  What was forgotten is thrown:"
    return "The dice stand:" if play.dice else "It now reads:"


# Bidding again


def bids_to_repeat(play: Play) -> int | None:
    """The index of the answer that has the last round of bids, if no dice have been thrown since."""
    last = play.run.firm - 1
    return last if last >= 0 and isinstance(play.run.asked[last], Bids) else None


def bid_again(runner: Runner, play: Play, index: int) -> Play:
    """Undo a revealed round of bids and whatever followed from it, so that the round is asked for again."""
    repair = _bids_void("A bid was mistyped. All agree to bid that round again. The dice stand.")
    return runner.advance(play.back_to(index), repair=[repair])


def void_bids(journal: Journal, play_id: int, cause: str) -> None:
    """Announce that a round's sealed bids are void. They were never recorded, so there is nothing to undo."""
    journal.write([replace(_bids_void(cause), title="Bids", corner=f"see #{play_id:04d}", feed=True)])


def _bids_void(cause: str) -> Draft:
    return Draft(Kind.VOID_BIDS, [PrintedLine(Style.HUGE, "BIDS VOID"), *slip.lay_out([Text(cause)])])
