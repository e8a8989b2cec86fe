"""Running a procedure from the top on stored answers and dice, as far as they take it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from firmware_py.record.snapshot import StoredHand, apply_changes
from firmware_py.runner.piles import Faces, Mismatch, Pile, Shape, piles_of
from rules import catalogue
from rules.game import Action
from rules.steps import (
    Bids,
    Button,
    Choice,
    Decision,
    Fact,
    Field,
    Given,
    Hand,
    Heading,
    Keep,
    Offer,
    Pick,
    Procedure,
    Ready,
    Recall,
    Sequel,
    Show,
    Spell,
    Step,
    Switch,
    Throw,
    Who,
)
from rules.words import Lines

Answer = Sequence[Any]  # This is the question's name, and a JSON value.
Values = Mapping[str, int | None]


class Slot(NamedTuple):
    field: Field
    value: int | None
    switches: tuple[Switch, ...]
    known: bool  # After a field that has yet to be typed, values are only stand-ins and this is false.

    @property
    def is_seat(self) -> bool:
        return isinstance(self.field, Who)

    @property
    def is_default(self) -> bool:
        return self.value == self.field.default


class Form(NamedTuple):
    slots: tuple[Slot, ...]
    last_switches: tuple[Switch, ...]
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


Question = Form | Choice | Pick | Spell | Offer | Bids | Given
Event = Fact | Heading | Thrown


@dataclass
class Run:
    ledger: dict[str, Any]
    events: list[Event] = field(default_factory=list)
    asked: list[Question] = field(default_factory=list)  # There is one for each answer that was used.
    waiting: Question | Throw | None = None
    shown: Lines = ()
    sequels: list[Sequel] = field(default_factory=list)
    hands: int = 0  # This many hands of dice were used.
    due: list[StoredHand] = field(default_factory=list)  # The throw that is waiting will give these faces.
    tops_up: bool = False  # The throw that is waiting only adds to one that was made.
    firm: int = 0  # This many answers lie before the last throw or reveal, and cannot be taken back.

    @property
    def done(self) -> bool:
        return self.waiting is None or isinstance(self.waiting, Offer)

    @property
    def told(self) -> int:
        """How many events there are, less any heading with nothing under it yet."""
        return max(
            (i + 1 for i, event in enumerate(self.events) if not isinstance(event, Heading)), default=0
        )


def replay(
    game: str,
    action: Action,
    ledger: Mapping[str, Any],
    answers: Sequence[Answer],
    dice: Sequence[StoredHand],
    draft: Values,
) -> Run:
    """`draft` is what has been typed so far, should the procedure be waiting at a form."""
    run = Run(dict(ledger))
    procedure = action.run(catalogue.table(game, run.ledger))
    reply: Any = None
    while True:
        try:
            step = procedure.send(reply)
        except StopIteration:
            return run
        reply = None
        match step:
            case Keep(key, value):
                # It goes through JSON, so that the procedure reads back just what the record will hold.
                apply_changes(
                    run.ledger, {key: value if type(value) is int else json.loads(json.dumps(value))}
                )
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
    first, dealt, to_throw = run.hands, [], []
    for place, hand in enumerate(throw.hands, first):
        shape: Shape | None = Shape(first, hand.count, hand.apart)
        if pile := dice.get(place):
            if pile.sides != throw.sides or (pile.shape and pile.shape.first != first):
                raise Mismatch("other dice are asked for")
            faces, lacking = pile.deal(hand)
            if not lacking:
                dealt.append(faces)
                continue
            label = f"{hand.label}  {lacking} more {'die' if lacking == 1 else 'dice'}:"
            hand, shape = Hand(hand.seat, lacking, label, fudge=hand.fudge), None
        to_throw.append(hand)
        run.due.append(StoredHand(place, hand.seat, hand.label, throw.sides, (), shape))
    if first in dice:
        # A correction may have left out some of this throw's hands. Their places stay theirs.
        thrown = (place + 1 for place, pile in dice.items() if pile.shape and pile.shape.first == first)
        run.hands, run.firm = max([first + len(throw.hands), *thrown]), len(run.asked)
    if to_throw:
        run.waiting, run.tops_up = Throw(throw.sides, tuple(to_throw)), first in dice
        return None
    run.events.append(Thrown(throw, tuple(dealt)))
    return tuple(dealt)


def _question(procedure: Procedure[None], step: Step, draft: Values) -> Question:
    return step if isinstance(step, Choice | Pick | Spell | Offer | Bids) else _form(procedure, step, draft)


def _form(procedure: Procedure[Any], step: Step, draft: Values) -> Form:
    slots: list[Slot] = []
    switches: list[Switch] = []
    values: dict[str, int | None] = {}
    known = True
    while isinstance(step, Field | Switch | Recall):
        if isinstance(step, Recall):
            holds = draft.keys().isdisjoint(step.values)
            draft, step = {**step.values, **draft} if holds else draft, procedure.send(holds)
            continue
        value = draft.get(step.name, step.default)
        if isinstance(step, Switch):
            switches.append(step)
            # Once a seat is corrected, its switch may have fewer states.
            values[step.name] = value = min(value or 0, len(step.labels) - 1)
        else:
            values[step.name] = value = value if value is not None and value in step.allowed else step.default
            slots.append(Slot(step, value, tuple(switches), known))
            switches = []
            if value is None and not step.optional:
                value, known = step.allowed[0], False
        step = procedure.send(value)
    if not isinstance(step, Ready):
        raise TypeError(f"a form must end in Ready, not {type(step).__name__}")
    return Form(tuple(slots), tuple(switches), step, values)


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
        case Offer():
            if value not in dict(question.buttons):
                raise Mismatch("that is no longer on offer")
            return Button(value)
        case Pick() if value >= len(question.options):
            raise Mismatch("that is no longer in the list")
        case Bids() if len(value) != len(question.bidders):
            raise Mismatch("the bidders differ")
    return value
