"""Taking one table file in, with whatever questions that needs.

Nothing else works until they are answered, and nothing is recorded until the last one is. As a play is, the
whole thing is worked out again from the answers so far.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import compress

from firmware_py.campaign.campaign import Campaign
from firmware_py.campaign.intake import CardFile, FileNotes, StickFile
from firmware_py.config.names import name_key
from firmware_py.config.toml_file import Mistake
from firmware_py.pages import file_questions
from firmware_py.pages.page import Go, Page
from firmware_py.record.entry import GAME
from firmware_py.roster.matching import Matching
from firmware_py.roster.merge import Conflict, Merge
from rules.sheet import WHO
from rules.words import Lines

Answers = tuple[bool, ...]


@dataclass
class FileIntake:
    """It puts up a question with `show`, and ends in one of `done`, `refused` and `new_campaign`."""

    campaign: Campaign
    source: CardFile | StickFile
    notes: FileNotes
    show: Callable[[Page], None]
    done: Callable[[Lines], None]  # It is given what has changed, in words.
    refused: Callable[[Mistake], None]
    new_campaign: Go
    _matching: Matching = field(init=False)

    def __post_init__(self) -> None:
        self._snapshot = self.campaign.journal.snapshot
        self._base = self.source.base(self._snapshot.settings, self.notes)

    def begin(self) -> None:
        former = {} if self._base else self._snapshot.history.former
        names = {who: groups.get(WHO, ()) for who, groups in former.items()}
        base = self._base.file.sheets if self._base else {}
        try:
            self._matching = Matching(self.campaign.table, self.source.file.sheets, base, names)
        except Mistake as mistake:
            self._refuse(mistake)
            return
        self._doubts = self._matching.doubts()
        self._ask(())

    def _ask(self, answers: Answers, for_the_rest: bool | None = None) -> None:
        def answer(yes: bool) -> None:
            self._ask((*answers, yes))

        back = partial(self._ask, answers[:-1]) if answers else None
        about_group = int(self._matching.may_be_another_group)
        first_conflict = about_group + len(self._doubts)
        if about_group and not answers:
            self.show(file_questions.about_group(len(self._matching.gone), answer, back))
        elif about_group and answers[0]:
            self.campaign.edit([], self.source.set_aside(self._snapshot.settings))
            self.new_campaign()
        elif len(answers) < first_conflict:
            self.show(file_questions.about_name(self._doubts[len(answers) - about_group], answer, back))
        else:
            same, given = answers[about_group:first_conflict], answers[first_conflict:]
            merge, conflicts, mistake = self._merged(same, given, bool(for_the_rest))
            is_hopeless = mistake and self._merged(same, given, rest=True)[2]
            if is_hopeless or for_the_rest is not None or not (left := len(conflicts) - len(given)):
                self._refuse(mistake) if mistake else self._take(merge)
                return
            rest = file_questions.about_the_rest(
                left, partial(self._ask, answers), partial(self._ask, answers)
            )
            place, for_all = f"{len(given) + 1} of {len(conflicts)}", partial(self.show, rest)
            self.show(file_questions.ConflictPage(conflicts[len(given)], place, answer, for_all, back))

    def _merged(
        self, same: Answers, given: Answers, rest: bool
    ) -> tuple[Merge, list[Conflict], Mistake | None]:
        """The file with the `given` answers to its first conflicts, and one for the `rest`."""
        conflicts: list[Conflict] = []

        def takes(conflict: Conflict) -> bool:
            conflicts.append(conflict)
            return given[len(conflicts) - 1] if len(conflicts) <= len(given) else rest

        renamed = {name_key(each.name): each.sheet.holder for each in compress(self._doubts, same)}
        known = self._snapshot.history.former, GAME.name in self._snapshot.settings
        answered = self.notes.answered(self.source.source)
        merge = Merge(self.campaign.table, self.source.file, self._base, *known, answered, takes)
        try:
            merge.run(self._matching.holders | renamed, renamed.values())
        except Mistake as mistake:
            return merge, conflicts, mistake
        return merge, conflicts, None

    def _take(self, merge: Merge) -> None:
        entry, taken = self._snapshot.n + 1, self.source.file._replace(sheets=merge.picture)
        settings = self.source.as_next_base(taken, self._snapshot.settings, entry)
        changed = self.campaign.edit(merge.edits, settings | ({GAME.name: merge.game} if merge.game else {}))
        self.notes.keep_answers(self.source.source, merge.answers, entry)
        self.done(changed)

    def _refuse(self, mistake: Mistake) -> None:
        self.campaign.edit([], self.source.set_aside(self._snapshot.settings))
        self.refused(mistake)
