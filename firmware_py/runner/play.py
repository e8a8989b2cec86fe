"""A play: one action, the table that it found, and the answers and dice that it has had."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from firmware_py.record.history import History, StoredHand, StoredPlay
from firmware_py.runner.piles import Faces, Mismatch
from firmware_py.runner.replay import Answer, Form, Run, Serials, Values, replay
from rules import catalogue
from rules.game import Action
from rules.steps import Fact, Heading
from rules.table import Table
from rules.words import Lines

log = logging.getLogger(__name__)
_VERDICTS = ("Won", "Lost")


@dataclass(frozen=True)
class Play:
    """It is never changed, so a failed write leaves the box exactly where it was.

    `table` is as the play found it. Once it is on record, `id` is the number of its first entry, and the
    record holds its first `answers_recorded` answers and its first `events_recorded` events.
    """

    action: Action
    table: Table
    serials: Serials
    run: Run
    answers: tuple[Answer, ...] = ()
    dice: tuple[StoredHand, ...] = ()
    id: int | None = None
    answers_recorded: int = 0
    events_recorded: int = 0
    forward: bool = False  # Its next move puts it after every other play.
    really: Lines = ()  # This is what its last move did to the sheets, where later plays made that differ.

    @classmethod
    def begin(cls, action: Action, table: Table, serials: Serials, answers: Sequence[Answer] = ()) -> "Play":
        return cls(action, table, serials, Run(table)).rerun(answers)

    @classmethod
    def load(cls, history: History, stored: StoredPlay) -> "Play | None":
        """A play as the record has it, unless its answers and dice do not fit this release's procedure."""
        try:
            if action := catalogue.action(stored.game, stored.action):
                table = catalogue.table(stored.game, history.as_found(stored), stored.id)
                serials = Serials(stored.serials, dict(history.serials))
                play = cls(action, table, serials, Run(table), dice=tuple(stored.hands))
                play = play.rerun(stored.answers).on_record(stored.id)
                return play if play.run.done == stored.done else None
        except Mismatch:
            pass
        except Exception as error:  # A void must work even where the procedure does not.
            log.error("A fault stops %s from running again", stored.name, exc_info=error)
        return None

    def rerun(self, answers: Sequence[Answer]) -> "Play":
        """The same play with other answers. Raises Mismatch unless it uses them all.

        While it waits for forgotten dice, the rest cannot be judged yet.
        """
        run = replay(self.action, self.table, self.serials, answers, self.dice, {})
        if not run.tops_up and len(run.asked) != len(answers):
            raise Mismatch("answers are left over")
        return replace(self, answers=tuple(answers), run=run, really=())

    def thrown(self, faces: Mapping[int, Faces]) -> "Play":
        """The play once the throw that is waiting has these faces, by each hand's place in it."""
        landed = (self.run.due[at]._replace(faces=each) for at, each in faces.items())
        return replace(self, dice=(*self.dice, *landed)).rerun(self.answers)

    def back_to(self, place: int) -> "Play":
        """The play as it stood on record before it had answer `place`."""
        return self.rerun(self.answers[:place]).on_record(self.id)

    def on_record(self, number: int | None) -> "Play":
        return replace(
            self, id=number, answers_recorded=len(self.answers), events_recorded=self.run.event_count
        )

    def form(self, draft: Values, place: int | None = None) -> Form:
        """The form that is waiting, or the one that took answer `place`, as it looks with these values."""
        form = replay(self.action, self.table, self.serials, self.answers[:place], self.dice, draft).waiting
        if not isinstance(form, Form):
            raise Mismatch("no form is waiting")
        return form

    @property
    def game(self) -> str:
        return self.table.game

    @property
    def aside(self) -> bool:
        """It has only printed, so there is nothing to put right."""
        return self.action.aside and self.id is None and not self.run.edits

    @property
    def facts(self) -> list[Fact]:
        return [event for event in self.run.events if isinstance(event, Fact)]

    @property
    def title(self) -> str:
        return next((e.title for e in self.run.events if isinstance(e, Heading)), self.action.title)

    @property
    def tallies(self) -> list[list[Any]]:
        """Each is a label, a name, an amount and the name's holder."""
        totals: Counter[tuple[str, str]] = Counter()
        for fact in () if self.action.incidental else self.facts:
            for label, name, amount in fact.tallies:
                totals[label, name] += amount
        sheets = self.table.sheets() if totals else ()
        holders = {sheet.name: sheet.holder for sheet in reversed(sheets)}
        return [
            [label, name, amount, holders.get(name)] for (label, name), amount in totals.items() if amount
        ]

    @property
    def seated(self) -> list[str]:
        """Whom each seat that was typed meant."""
        slots = (slot for asked in self.run.asked if isinstance(asked, Form) for slot in asked.slots)
        return self.table.holders_of(slot.value for slot in slots if slot.is_seat and slot.value is not None)

    @property
    def rollers(self) -> list[tuple[str, str]]:
        """The name and the holder of each who has rolled. The GM's dice may stand for nobody."""
        typed, rolled = self.seated, self.table.holders_of(hand.seat for hand in self.run.hands.values())
        holders = [each for each in dict.fromkeys(rolled) if each in typed] or dict.fromkeys(rolled)
        return [(self.table.name_of(holder), holder) for holder in holders]

    @property
    def gist(self) -> tuple[str, str]:
        """Who did what, and how it came out, where the procedure has no better words for them."""
        names = [name for name, _ in self.rollers] or [*map(self.table.name_of, dict.fromkeys(self.seated))]
        who = self.title
        if names:
            others = f" +{len(names) - 1}" if names[1:] else ""
            who = f"{names[0]}{others}, {self.title}"
        tallies = self.tallies if names else ()
        verdicts = (label.lower() for label, name, *_ in tallies if label in _VERDICTS and name == names[0])
        return self.run.gist.who or who, self.run.gist.result or next(verdicts, "")

    @property
    def secret(self) -> str:
        """What it has shown that a void cannot hide again."""
        secrets = (fact.secret for fact in self.facts)
        return " and ".join(dict.fromkeys(filter(None, secrets)))
