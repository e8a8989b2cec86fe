"""Taking one table file in, with whatever questions that needs.

The questions come in this order: whether the file is for a new campaign, whether each new name is an old
character's, and then each conflict. Nothing else works until they are answered, and no edit is recorded until
the last one is. After each answer the whole intake is worked out again from the answers so far, as a play is.
"""

from collections.abc import Callable
from dataclasses import dataclass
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
    """Puts up each question with `show`, and ends in one of `done`, `refused` and `new_campaign`."""

    campaign: Campaign
    source: CardFile | StickFile
    notes: FileNotes
    show: Callable[[Page], None]
    done: Callable[[Lines], None]  # It is given what has changed, in words.
    refused: Callable[[Mistake], None]
    new_campaign: Go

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
        """Put up the question that comes after these answers, or finish if there is none.

        Any answer `for_the_rest` settles all the conflicts that are left.
        """

        def answer(yes: bool) -> None:
            self._ask((*answers, yes))

        back = partial(self._ask, answers[:-1]) if answers else None
        later = answers  # These are the answers that have not been dealt with yet.
        if self._matching.may_be_another_group:
            if not answers:
                self.show(file_questions.about_group(len(self._matching.gone), answer, back))
                return
            if answers[0]:
                self._set_aside()
                self.new_campaign()
                return
            later = answers[1:]
        doubts = self._doubts
        if len(later) < len(doubts):
            self.show(file_questions.about_name(doubts[len(later)], answer, back))
            return
        same, given = later[: len(doubts)], later[len(doubts) :]
        merge, conflicts, mistake = self._merged(same, given, rest=bool(for_the_rest))
        # There is no use in asking on, if the file is refused whichever way the rest are answered.
        is_hopeless = mistake and self._merged(same, given, rest=True)[2]
        left = len(conflicts) - len(given)
        if left and for_the_rest is None and not is_hopeless:
            ask_again = partial(self._ask, answers)
            for_all = partial(self.show, file_questions.about_the_rest(left, ask_again, ask_again))
            progress = f"{len(given) + 1} of {len(conflicts)}"
            self.show(file_questions.ConflictPage(conflicts[len(given)], progress, answer, for_all, back))
        elif mistake:
            self._refuse(mistake)
        else:
            self._take(merge)

    def _merged(
        self, same: Answers, given: Answers, rest: bool
    ) -> tuple[Merge, list[Conflict], Mistake | None]:
        """Try the merge, and return it with the conflicts that it met and any mistake that stopped it.

        `same` answers the doubts about names, `given` the first conflicts, and `rest` all the later ones.
        """
        conflicts: list[Conflict] = []

        def takes(conflict: Conflict) -> bool:
            index = len(conflicts)
            conflicts.append(conflict)
            return given[index] if index < len(given) else rest

        renamed = {name_key(each.name): each.sheet.holder for each in compress(self._doubts, same)}
        former, has_game = self._snapshot.history.former, GAME.name in self._snapshot.settings
        answered = self.notes.answered(self.source.source)
        merge = Merge(self.campaign.table, self.source.file, self._base, former, has_game, answered, takes)
        try:
            merge.run(self._matching.holders | renamed, renamed.values())
        except Mistake as mistake:
            return merge, conflicts, mistake
        return merge, conflicts, None

    def _take(self, merge: Merge) -> None:
        """Record the merge's edits, in one entry with the file's next base."""
        entry = self._snapshot.n + 1
        taken = self.source.file._replace(sheets=merge.picture)
        settings = self.source.as_next_base(taken, self._snapshot.settings, entry)
        if merge.game:
            settings[GAME.name] = merge.game
        changed = self.campaign.edit(merge.edits, settings)
        self.notes.keep_answers(self.source.source, merge.answers, entry)
        self.done(changed)

    def _refuse(self, mistake: Mistake) -> None:
        self._set_aside()
        self.refused(mistake)

    def _set_aside(self) -> None:
        """Record that the file no longer waits."""
        self.campaign.edit([], self.source.set_aside(self._snapshot.settings))
