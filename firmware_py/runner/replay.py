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

Answer = Sequence[Any]  # This is the question's name, and a JSON value.
Values = Mapping[str, int | None]


class Slot(NamedTuple):
    field: Field
    value: int | None
    tabs: tuple[Tab, ...]  # These came just before it.
    known: bool  # After a field that has yet to be typed, values are only stand-ins and this is false.

    @property
    def is_seat(self) -> bool:
        return isinstance(self.field, Who)

    @property
    def is_default(self) -> bool:
        return self.value == self.field.default


class Form(NamedTuple):
    slots: tuple[Slot, ...]
    last_tabs: tuple[Tab, ...]
    ready: Ready
    values: Values
    name: str = "form"

    @property
    def missing(self) -> int | None:
        """The first field that must be typed before ROLL."""
        return next((i for i, s in enumerate(self.slots) if s.value is None and not s.field.optional), None)


class Thrown(NamedTuple):
    throw: Throw
    faces: tuple[Faces, ...]


class Serials(NamedTuple):
    """In each series, the numbers that a play has been given, and the last that any play has."""

    own: Mapping[str, Sequence[int]]
    last: Mapping[str, int]

    def number(self, series: str, place: int) -> int:
        own = self.own.get(series, ())
        return own[place] if place < len(own) else self.last.get(series, 0) + place - len(own) + 1


Question = Form | Choice | Pick | Spell | Offer | Bids | Given
Event = Fact | Heading | Thrown


@dataclass
class Run:
    table: Table  # This has its edits made.
    edits: list[Edit] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    asked: list[Question] = field(default_factory=list)  # There is one for each answer that was used.
    waiting: Question | Throw | None = None
    shown: Lines = ()
    sequels: list[Sequel] = field(default_factory=list)
    gist: Gist = field(default_factory=Gist)
    serials: dict[str, list[int]] = field(default_factory=dict)
    hands: dict[int, Hand] = field(default_factory=dict)  # These have had dice, by their place in the play.
    next_place: int = 0  # This is the place of the next throw's first hand.
    due: list[StoredHand] = field(default_factory=list)  # The throw that is waiting will give these faces.
    tops_up: bool = False  # The throw that is waiting only adds to one that was made.
    firm: int = 0  # This many answers lie before the last throw or reveal, and cannot be taken back.

    @property
    def done(self) -> bool:
        return self.waiting is None or isinstance(self.waiting, Offer)

    @property
    def event_count(self) -> int:
        """How many events there are, less any heading with nothing under it yet."""
        return max(
            (i + 1 for i, event in enumerate(self.events) if not isinstance(event, Heading)), default=0
        )


def replay(
    action: Action,
    found: Table,
    serials: Serials,
    answers: Sequence[Answer],
    dice: Sequence[StoredHand],
    draft: Values,
) -> Run:
    """`draft` is what has been typed so far, should the procedure be waiting at a form."""
    run = Run(found.after())
    procedure = action.run(run.table)
    reply: Any = None
    while True:
        try:
            step = procedure.send(reply)
        except StopIteration:
            return run
        reply = None
        match step:
            case Edit():
                step.apply(run.table.stored)
                run.edits.append(step)
            case Withdraw(dropped):
                run.edits = [edit for edit in run.edits if not any(edit is each for each in dropped)]
                run.table.stored.clear()
                run.table.stored.update(summed(found.stored, run.edits))
            case Serial(series):
                given = run.serials.setdefault(series, [])
                given.append(reply := serials.number(series, len(given)))
            case Gist(who, result):
                run.gist = Gist(who or run.gist.who, result or run.gist.result)
            case Show(lines):
                run.shown = lines
            case Sequel():
                run.sequels.append(step)
            case Given():
                if answers and answers[0][0] == step.name:
                    reply = answers[0][1]
                    run.asked.append(step)
            case Fact() | Heading():
                run.events.append(step)
            case Throw():
                if (reply := _deal(run, step, piles_of(dice))) is None:
                    return run
            case _:
                if len(run.asked) == len(answers):
                    run.waiting = _question(procedure, step, draft)
                    return run
                name, value = answers[len(run.asked)]
                question = _question(procedure, step, value if name == "form" else {})
                reply = _reply(question, name, value)
                run.asked.append(question)
                if isinstance(question, Bids):
                    run.firm = len(run.asked)


def form_of(entry: Procedure[Any], draft: Values) -> Form:
    """The form that a procedure starts with."""
    return _form(entry, next(entry), draft)


def _deal(run: Run, throw: Throw, dice: Mapping[int, Pile]) -> tuple[Faces, ...] | None:
    """The faces of each hand. If there are dice to throw first, the run is left waiting for them."""
    first, dealt, to_throw = run.next_place, [], []
    for place, hand in enumerate(throw.hands, first):
        shape: Shape | None = Shape(first, hand.count, hand.apart)
        if pile := dice.get(place):
            if pile.sides != throw.sides or pile.shape.first != first:
                raise OtherDice
            faces, lacking = pile.deal(hand)
            run.hands[place] = hand
            if not lacking:
                dealt.append(faces)
                continue
            label = f"{hand.label}  {lacking} more {'die' if lacking == 1 else 'dice'}:"
            hand, shape = Hand(hand.seat, lacking, label, fudge=hand.fudge), None
        to_throw.append(hand)
        run.due.append(StoredHand(place, hand.seat, hand.label, throw.sides, (), shape))
    if first in dice:
        # A correction may have left out some of this throw's hands. Their places stay theirs.
        thrown = (place + 1 for place, pile in dice.items() if pile.shape.first == first)
        run.next_place, run.firm = max([first + len(throw.hands), *thrown]), len(run.asked)
    if to_throw:
        run.waiting, run.tops_up = Throw(throw.sides, tuple(to_throw)), first in dice
        return None
    run.events.append(Thrown(throw, tuple(dealt)))
    return tuple(dealt)


def _question(procedure: Procedure[None], step: Step, draft: Values) -> Question:
    return step if isinstance(step, Choice | Pick | Spell | Offer | Bids) else _form(procedure, step, draft)


def _form(procedure: Procedure[Any], step: Step, draft: Values) -> Form:
    slots: list[Slot] = []
    tabs: list[Tab] = []
    values: dict[str, int | None] = {}
    known = True
    while isinstance(step, Field | Tab | Recall):
        value: int | None = None
        if isinstance(step, Recall):
            value = draft.keys().isdisjoint(step.values)
            draft = {**step.values, **draft} if value else draft
        elif isinstance(step, Field):
            value = draft.get(step.name)
            values[step.name] = value = value if value is not None and value in step.allowed else step.default
            slots.append(Slot(step, value, tuple(tabs), known))
            tabs = []
            if value is None and not step.optional:
                value, known = step.allowed[0], False
        else:
            tabs.append(step)
            if not isinstance(step, Onward):
                # Once a seat is corrected, its tab may have fewer states.
                state = draft.get(step.name, step.default) or 0
                values[step.name] = value = min(state, len(step.labels) - 1)
        step = procedure.send(value)
    if not isinstance(step, Ready):
        raise TypeError(f"a form must end in Ready, not {type(step).__name__}")
    return Form(tuple(slots), tuple(tabs), step, values)


def _reply(question: Question, name: str, value: Any) -> Any:
    if name != question.name:
        raise Mismatch(f"{question.name!r} is asked where {name!r} was answered")
    match question:
        case Form():
            # A field that a later release has added takes its default.
            changed = any(value.get(name, now) != now for name, now in question.values.items())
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
