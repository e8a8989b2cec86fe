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
    """One use of one action, with its latest run. It is frozen, so a failed write changes nothing.

    `table` is as the play found it. Once the play is on record, `id` is the number of its first entry, and
    the record holds its first `answers_recorded` answers and its first `events_recorded` events.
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
    forward: bool = False  # It has been brought forward, and its next move will record that.
    # What its last move did to the sheets, where other plays made that differ from what its facts say.
    net_changes: Lines = ()

    @classmethod
    def begin(cls, action: Action, table: Table, serials: Serials, answers: Sequence[Answer] = ()) -> "Play":
        return cls(action, table, serials, Run(table)).rerun(answers)

    @classmethod
    def load(cls, history: History, stored: StoredPlay) -> "Play | None":
        """Run a play again from the record. None if its answers and dice do not fit this release's rules."""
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
        """The same play with other answers. Raises `Mismatch` unless its procedure uses them all.

        A run that stops to wait for forgotten dice may leave answers over, since they cannot be judged yet.
        """
        run = replay(self.action, self.table, self.serials, answers, self.dice, {})
        if not run.tops_up and len(run.asked) != len(answers):
            raise Mismatch("answers are left over")
        return replace(self, answers=tuple(answers), run=run, net_changes=())

    def thrown(self, faces: Mapping[int, Faces]) -> "Play":
        """The play once the throw that is waiting has these faces, by each hand's index in the throw."""
        landed = (self.run.due[index]._replace(faces=each) for index, each in faces.items())
        return replace(self, dice=(*self.dice, *landed)).rerun(self.answers)

    def back_to(self, index: int) -> "Play":
        """The play as it stood on record before it had the answer at `index`."""
        return self.rerun(self.answers[:index]).on_record(self.id)

    def on_record(self, play_id: int | None) -> "Play":
        """The play once the record has all its answers and events."""
        return replace(
            self, id=play_id, answers_recorded=len(self.answers), events_recorded=self.run.event_count
        )

    def form(self, draft: Values, index: int | None = None) -> Form:
        """The form that is waiting, or the one that was answered at `index`, with `draft` typed into it."""
        form = replay(self.action, self.table, self.serials, self.answers[:index], self.dice, draft).waiting
        if not isinstance(form, Form):
            raise Mismatch("no form is waiting")
        return form

    @property
    def game(self) -> str:
        return self.table.game

    @property
    def aside(self) -> bool:
        """Whether the play only prints, and so has nothing to put right."""
        return self.action.aside and self.id is None and not self.run.edits

    @property
    def facts(self) -> list[Fact]:
        return [event for event in self.run.events if isinstance(event, Fact)]

    @property
    def title(self) -> str:
        """The play's first heading, or else its action's title."""
        return next((each.title for each in self.run.events if isinstance(each, Heading)), self.action.title)

    @property
    def tallies(self) -> list[list[Any]]:
        """The totals of its facts' tallies. Each is a label, a name, an amount and the name's holder."""
        if self.action.incidental:
            return []
        totals: Counter[tuple[str, str]] = Counter()
        for fact in self.facts:
            for label, name, amount in fact.tallies:
                totals[label, name] += amount
        if not totals:
            return []
        # Of two sheets with one name, the first is meant.
        holders = {sheet.name: sheet.holder for sheet in reversed(self.table.sheets())}
        return [
            [label, name, amount, holders.get(name)] for (label, name), amount in totals.items() if amount
        ]

    @property
    def seated(self) -> list[str]:
        """The holder of each seat that was typed in its forms."""
        slots = (slot for asked in self.run.asked if isinstance(asked, Form) for slot in asked.slots)
        return self.table.holders_of(slot.value for slot in slots if slot.is_seat and slot.value is not None)

    @property
    def rollers(self) -> list[tuple[str, str]]:
        """The name and the holder of each character who has rolled.

        The GM's dice may stand for nobody, so if any roller's seat was typed, only such rollers count.
        """
        typed = self.seated
        rolled = dict.fromkeys(self.table.holders_of(hand.seat for hand in self.run.hands.values()))
        holders = [each for each in rolled if each in typed] or rolled
        return [(self.table.name_of(holder), holder) for holder in holders]

    @property
    def gist(self) -> tuple[str, str]:
        """Who did what, and how it came out, for the list of plays. The procedure's own `Gist` wins."""
        names = [name for name, _ in self.rollers] or [*map(self.table.name_of, dict.fromkeys(self.seated))]
        who = self.title
        result = ""
        if names:
            others = f" +{len(names) - 1}" if len(names) > 1 else ""
            who = f"{names[0]}{others}, {self.title}"
            labels = (label for label, name, *_ in self.tallies if name == names[0])
            result = next((label.lower() for label in labels if label in _VERDICTS), "")
        return self.run.gist.who or who, self.run.gist.result or result

    @property
    def secret(self) -> str:
        """What the play has given away that a void cannot hide again, in words."""
        secrets = (fact.secret for fact in self.facts)
        return " and ".join(dict.fromkeys(filter(None, secrets)))
