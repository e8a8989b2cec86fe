"""Running a procedure from the top on stored answers and dice, as far as they take it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from firmware_py.record.history import StoredHand
from firmware_py.runner.piles import Faces, Mismatch, OtherDice, Pile, Shape, piles_of
from rules.edits import Edit, summed
from rules.game import Action
from rules.steps import (
    Bids,
    Choice,
    Decision,
    Fact,
    Field,
    FollowUp,
    Gist,
    Given,
    Hand,
    Heading,
    Offer,
    Onward,
    Pick,
    Procedure,
    Ready,
    Recall,
    Sequel,
    Serial,
    Show,
    Spell,
    Step,
    Tab,
    Throw,
    Who,
    Withdraw,
)
from rules.table import Table
from rules.words import Lines

Answer = Sequence[Any]  # The question's name, and a JSON value.
Values = Mapping[str, int | None]  # What a form holds, by the names of its fields and tabs.


class Slot(NamedTuple):
    """A field of a form, with the value that it holds."""

    field: Field
    value: int | None
    tabs: tuple[Tab, ...]  # The tabs that the procedure yielded just before the field.
    known: bool  # False after a field that has yet to be typed, where values are only stand-ins.

    @property
    def is_seat(self) -> bool:
        return isinstance(self.field, Who)

    @property
    def is_default(self) -> bool:
        return self.value == self.field.default


class Form(NamedTuple):
    """A run of fields that ends in `Ready`, taken together as one question."""

    slots: tuple[Slot, ...]
    last_tabs: tuple[Tab, ...]
    ready: Ready
    values: Values
    name: str = "form"

    @property
    def missing(self) -> int | None:
        """The index of the first field that must still be typed before ROLL."""
        for index, slot in enumerate(self.slots):
            if slot.value is None and not slot.field.optional:
                return index
        return None


class Thrown(NamedTuple):
    """A throw that has had its dice, with the faces of each hand."""

    throw: Throw
    faces: tuple[Faces, ...]


class Serials(NamedTuple):
    """In each series, the numbers that a play has been given, and the last that any play has."""

    own: Mapping[str, Sequence[int]]
    last: Mapping[str, int]

    def number(self, series: str, index: int) -> int:
        """The play's number at this index in a series: the one that it had before, or else a new one."""
        own = self.own.get(series, ())
        if index < len(own):
            return own[index]
        return self.last.get(series, 0) + index - len(own) + 1


Question = Form | Choice | Pick | Spell | Offer | Bids | Given
Event = Fact | Heading | Thrown
_Statement = Edit | Fact | Heading | Show | Gist | Sequel | Withdraw  # These steps get no reply.
_LoneQuestion = Choice | Pick | Spell | Offer | Bids  # Each of these is one step, whereas a form is several.
_FormPart = Field | Tab | Recall


@dataclass
class Run:
    """One pass of a play's procedure from the top: all that it yielded, and where it stopped."""

    table: Table  # The table as the play found it, with the run's edits made.
    edits: list[Edit] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    asked: list[Question] = field(default_factory=list)  # The question of each answer that was used.
    waiting: Question | Throw | None = None  # None if the procedure came to its end.
    shown: Lines = ()  # The result, for the screen.
    sequels: list[Sequel] = field(default_factory=list)
    gist: Gist = field(default_factory=Gist)
    serials: dict[str, list[int]] = field(default_factory=dict)
    hands: dict[int, Hand] = field(default_factory=dict)  # Those that have had dice, by index in the play.
    next_hand_index: int = 0  # The index that the next throw's first hand will have.
    due: list[StoredHand] = field(default_factory=list)  # The waiting throw's hands, with no faces yet.
    tops_up: bool = False  # The waiting throw only adds forgotten dice to one that was made.
    firm: int = 0  # This many answers lie before the last throw or reveal, and cannot be taken back.

    @property
    def done(self) -> bool:
        """Whether the play has its result, which may still offer follow-ups."""
        return self.waiting is None or isinstance(self.waiting, Offer)

    @property
    def follow_ups(self) -> tuple[FollowUp, ...]:
        return self.waiting.follow_ups if isinstance(self.waiting, Offer) else ()

    @property
    def event_count(self) -> int:
        """How many events there are, less any heading with nothing under it yet."""
        count = len(self.events)
        while count and isinstance(self.events[count - 1], Heading):
            count -= 1
        return count


def replay(
    action: Action,
    found: Table,
    serials: Serials,
    answers: Sequence[Answer],
    dice: Sequence[StoredHand],
    draft: Values,
) -> Run:
    """Run an action on the table that its play `found`, until it ends or needs a new answer or new dice.

    `draft` is what has been typed so far, should it stop at a form. Raises `Mismatch` if an answer or a die
    is not what the procedure asks for.
    """
    run = Run(found.after())
    procedure = action.run(run.table)
    reply: Any = None
    while run.waiting is None:
        try:
            step = procedure.send(reply)
        except StopIteration:
            break
        reply = None
        if isinstance(step, _Statement):
            _note(run, step, found)
        elif isinstance(step, Throw):
            reply = _deal(run, step, piles_of(dice))
        elif isinstance(step, Serial):
            numbers = run.serials.setdefault(step.series, [])
            reply = serials.number(step.series, len(numbers))
            numbers.append(reply)
        elif isinstance(step, Given):
            if answers and answers[0][0] == step.name:
                reply = answers[0][1]
                run.asked.append(step)
        elif len(run.asked) == len(answers):
            run.waiting = _question(procedure, step, draft)
        else:
            reply = _answer(run, procedure, step, answers[len(run.asked)])
    return run


def _note(run: Run, step: _Statement, found: Table) -> None:
    """Add to the run a step that needs no reply."""
    match step:
        case Edit():
            step.apply(run.table.stored)
            run.edits.append(step)
        case Fact() | Heading():
            run.events.append(step)
        case Show(lines):
            run.shown = lines
        case Gist(who, result):
            run.gist = Gist(who or run.gist.who, result or run.gist.result)
        case Sequel():
            run.sequels.append(step)
        case Withdraw(dropped):
            run.edits = [edit for edit in run.edits if not any(edit is each for each in dropped)]
            # The procedure holds these very sheets, so they are refilled and not replaced.
            run.table.stored.clear()
            run.table.stored.update(summed(found.stored, run.edits))


def _answer(run: Run, procedure: Procedure[None], step: Step, answer: Answer) -> Any:
    """Use a stored answer on the question that begins with this step, and return the procedure's reply."""
    name, value = answer
    question = _question(procedure, step, value if name == "form" else {})
    reply = _reply(question, name, value)
    run.asked.append(question)
    if isinstance(question, Bids):
        run.firm = len(run.asked)
    return reply


def form_of(procedure: Procedure[Any], draft: Values) -> Form:
    """The form that a procedure starts with."""
    return _form(procedure, next(procedure), draft)


def _deal(run: Run, throw: Throw, piles: Mapping[int, Pile]) -> tuple[Faces, ...] | None:
    """The faces of each hand, from the play's piles. If any lack dice, the run is left waiting for those."""
    first = run.next_hand_index
    dealt, to_throw = [], []
    for index, hand in enumerate(throw.hands, first):
        shape: Shape | None = Shape(first, hand.count, hand.apart)
        if pile := piles.get(index):
            if pile.sides != throw.sides or pile.shape.first != first:
                raise OtherDice
            faces, lacking = pile.deal(hand)
            run.hands[index] = hand
            if not lacking:
                dealt.append(faces)
                continue
            # Only the forgotten dice are thrown. With no shape of their own, they join this pile.
            label = f"{hand.label}  {lacking} more {'die' if lacking == 1 else 'dice'}:"
            hand = Hand(hand.seat, lacking, label, fudge=hand.fudge)
            shape = None
        to_throw.append(hand)
        run.due.append(StoredHand(index, hand.seat, hand.label, throw.sides, (), shape))
    was_thrown = first in piles
    if was_thrown:
        # A correction may have left out some of this throw's hands. Their indexes stay theirs.
        ends = (index + 1 for index, pile in piles.items() if pile.shape.first == first)
        run.next_hand_index = max([first + len(throw.hands), *ends])
        run.firm = len(run.asked)
    if to_throw:
        run.waiting = Throw(throw.sides, tuple(to_throw))
        run.tops_up = was_thrown
        return None
    run.events.append(Thrown(throw, tuple(dealt)))
    return tuple(dealt)


def _question(procedure: Procedure[None], step: Step, draft: Values) -> Question:
    """The question that begins with this step."""
    return step if isinstance(step, _LoneQuestion) else _form(procedure, step, draft)


def _form(procedure: Procedure[Any], step: Step, draft: Values) -> Form:
    """Take a procedure from a form's first step to its `Ready`, with the typed values or the defaults."""
    slots: list[Slot] = []
    tabs: list[Tab] = []
    values: dict[str, int | None] = {}
    known = True
    while isinstance(step, _FormPart):
        reply: int | None = None
        if isinstance(step, Recall):
            reply = is_recalled = draft.keys().isdisjoint(step.unless)
            if is_recalled:
                draft = {**step.values, **draft}
        elif isinstance(step, Field):
            reply = draft.get(step.name)
            if reply is None or reply not in step.allowed:
                reply = step.default
            values[step.name] = reply
            slots.append(Slot(step, reply, tuple(tabs), known))
            tabs = []
            if reply is None and not step.optional:
                reply = step.allowed[0]  # A stand-in lets the procedure go on to the rest of the form.
                known = False
        else:
            tabs.append(step)
            if not isinstance(step, Onward):
                # Once a seat is corrected, its tab may have fewer states.
                state = draft.get(step.name, step.default) or 0
                values[step.name] = reply = min(state, len(step.labels) - 1)
        step = procedure.send(reply)
    if not isinstance(step, Ready):
        raise TypeError(f"a form must end in Ready, not {type(step).__name__}")
    return Form(tuple(slots), tuple(tabs), step, values)


def _reply(question: Question, name: str, value: Any) -> Any:
    """A stored answer as the procedure expects it. Raises `Mismatch` if it does not fit the question."""
    if name != question.name:
        raise Mismatch(f"{question.name!r} is asked where {name!r} was answered")
    match question:
        case Form():
            # A field that a later release has added takes its default.
            changed = any(value.get(field_name, now) != now for field_name, now in question.values.items())
            if changed or question.missing is not None:
                raise Mismatch("the form differs")
            return question.values
        case Choice():
            return Decision(*value)
        case Offer() if all(value != each.name for each in question.follow_ups):
            raise Mismatch("that is no longer on offer")
        case Pick() if value >= len(question.options):
            raise Mismatch("that is no longer in the list")
        case Bids() if len(value) != len(question.bidders):
            raise Mismatch("the bidders differ")
    return value
