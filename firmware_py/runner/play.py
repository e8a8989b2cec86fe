"""A play: one action, and the answers and dice that it has had."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from firmware_py.record.entry import canonical
from firmware_py.record.snapshot import StoredHand
from firmware_py.runner.piles import Faces, Mismatch
from firmware_py.runner.replay import Answer, Form, Run, Slot, Values, replay
from rules import catalogue
from rules.game import Action
from rules.steps import Fact, Heading, Listed, Pick
from rules.table import Table


@dataclass(frozen=True)
class Play:
    """It is never changed, so a failed write leaves the box exactly where it was.

    `ledger` is as it stood before the play. Once it is on record, `id` is the number of its first entry, and
    the record holds the first `recorded` of its answers and the first `told` of its events.
    """

    game: str
    action: Action
    ledger: Mapping[str, Any]
    run: Run
    answers: tuple[Answer, ...] = ()
    dice: tuple[StoredHand, ...] = ()
    id: int | None = None
    recorded: int = 0
    told: int = 0

    @classmethod
    def begin(
        cls, game: str, action: Action, ledger: Mapping[str, Any], answers: Sequence[Answer] = ()
    ) -> "Play":
        return cls(game, action, ledger, replay(game, action, ledger, answers, (), {}), tuple(answers))

    def rerun(self, answers: Sequence[Answer]) -> "Play":
        """The same play with other answers. Raises Mismatch unless it uses them all, and all its dice.

        While it waits for forgotten dice, the rest cannot be judged yet.
        """
        run = replay(self.game, self.action, self.ledger, answers, self.dice, {})
        unused_dice = any(hand.place >= run.hands for hand in self.dice)
        if not run.tops_up and (len(run.asked) != len(answers) or unused_dice):
            raise Mismatch("answers or dice are left over")
        return replace(self, answers=tuple(answers), run=run)

    def thrown(self, faces: Mapping[int, Faces]) -> "Play":
        """The play once the throw that is waiting has these faces, by each hand's place in it."""
        landed = (self.run.due[at]._replace(faces=each) for at, each in faces.items())
        return replace(self, dice=(*self.dice, *landed)).rerun(self.answers)

    def back_to(self, place: int) -> "Play":
        """The play as it stood on record before it had answer `place`."""
        return self.rerun(self.answers[:place]).on_record(self.id)

    def on_record(self, number: int | None) -> "Play":
        return replace(self, id=number, recorded=len(self.answers), told=self.run.told)

    def form(self, draft: Values, place: int | None = None) -> Form:
        """The form that is waiting, or the one that took answer `place`, as it looks with these values."""
        form = replay(self.game, self.action, self.ledger, self.answers[:place], self.dice, draft).waiting
        if not isinstance(form, Form):
            raise Mismatch("no form is waiting")
        return form

    @property
    def table(self) -> Table:
        """As it stood before the play."""
        return catalogue.table(self.game, self.ledger)

    @property
    def aside(self) -> bool:
        """It has only printed, so there is nothing to put right."""
        return self.action.aside and self.run.ledger == self.ledger

    @property
    def facts(self) -> list[Fact]:
        return [event for event in self.run.events if isinstance(event, Fact)]

    @property
    def title(self) -> str:
        return next((e.title for e in self.run.events if isinstance(e, Heading)), self.action.title)

    @property
    def digest(self) -> str:
        """It covers the facts and not their words, so it shows whether a later release reaches the same."""
        facts = [[fact.kind, fact.data] for fact in self.facts]
        return hashlib.sha256(canonical(facts).encode()).hexdigest()[:16]

    @property
    def tallies(self) -> list[list[Any]]:
        totals: Counter[tuple[str, str]] = Counter()
        for fact in () if self.action.incidental else self.facts:
            for label, name, amount in fact.tallies:
                totals[label, name] += amount
        sheets = self.table.sheets() if totals else ()
        holders = {sheet.name: sheet.holder for sheet in sheets}
        return [
            [label, name, amount, holders.get(name)] for (label, name), amount in totals.items() if amount
        ]

    @property
    def picked(self) -> list[str]:
        """What was picked from each list. An answer is only a place, which may later hold something else."""
        picked = []
        for asked, (_, place) in zip(self.run.asked, self.answers, strict=False):
            if isinstance(asked, Pick):
                label = option if isinstance(option := asked.options[place], str) else option[0]
                picked.append(f"{asked.keys[place]} {label}" if asked.keys else label)
        listed = (s.field.options.get(s.value or 0) for s in self._slots if isinstance(s.field, Listed))
        return picked + [each if isinstance(each, str) else each[0] for each in listed if each]

    @property
    def _slots(self) -> list[Slot]:
        """The fields of its forms that have a value."""
        forms = (asked for asked in self.run.asked if isinstance(asked, Form))
        return [slot for form in forms for slot in form.slots if slot.value is not None]

    @property
    def seated(self) -> list[str]:
        """Whom each seat that was typed meant. An answer is only a seat, which may later hold another."""
        return self.table.holders_of(slot.value or 0 for slot in self._slots if slot.is_seat)

    @property
    def secret(self) -> str:
        """What it has shown that a void cannot hide again."""
        secrets = (fact.secret for fact in self.facts)
        return " and ".join(dict.fromkeys(filter(None, secrets)))
