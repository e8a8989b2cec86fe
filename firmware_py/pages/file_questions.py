"""What the box asks where a table file and play disagree, or an edit could mean two things."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from firmware_py.config.toml_file import Mistake
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.page import Go, Item, Keys, Page, going_back
from firmware_py.screen.font import PLAIN, shortened
from firmware_py.screen.view import Part, Title
from hw.keys import Key
from rules.steps import Choice
from rules.words import Lines, Row, Text

if TYPE_CHECKING:
    from firmware_py.roster.matching import LikeName
    from firmware_py.roster.merge import Conflict

_VALUE_PIXELS = 70
_LETTERS_ON_A_TAB = 5
_SHOW_SECRET = Key("0")
Answer = Callable[[bool], object]


def bad_table_file(mistake: Mistake) -> tuple[str, str]:
    """The heading and the message of the notice that a table file was refused."""
    return "Bad table file", f"{mistake.discreetly} The characters stay as they were."


def _asking(shows: Lines, answer: Answer, back: Go | None, *, yes: str, no: str = "No") -> Page:
    """A modal question, with `no` on GIVE's tab and `yes` on PUSH's."""
    page = ChoicePage(Choice("file", None, shows, no, yes), lambda decision: answer(decision.yes), back)
    page.modal = True
    return page


def about_campaign(title: str, answer: Answer) -> Page:
    detail = Text(f"It was last used for another campaign. Does it go into {title} too?")
    shows = (Row("Use the card's table file?", bold=True), detail)
    return _asking(shows, answer, None, yes="Yes, use it")


def about_group(gone: int, answer: Answer, back: Go | None) -> Page:
    detail = Text(f"{gone} players have gone from the table file. A new one has empty sheets.")
    shows = (Row("A new campaign?", bold=True), detail)
    return _asking(shows, answer, back, yes="Yes, new")


def about_name(doubt: LikeName, answer: Answer, back: Go | None) -> Page:
    shows = (
        Row("The same character?", bold=True),
        Row(doubt.sheet.name if doubt.sheet.met else "An unmet NPC", "has gone"),
        Row(doubt.name if doubt.sheet.met else f"Name {doubt.number} in the file", "is new"),
        Text("If so, the sheet carries on."),
    )
    return _asking(shows, answer, back, yes="Yes, same")


def about_the_rest(left: int, answer: Answer, back: Go) -> Page:
    detail = Text("Keep what the box has, or take what the file says?")
    shows = (Row(f"All {left} that are left" if left > 1 else "The last one", bold=True), detail)
    return _asking(shows, answer, back, yes="Take all", no="Keep all")


class ConflictPage(Page):
    """Asks about one value that both play and the file have changed.

    GIVE keeps the box's value, and PUSH takes the file's. ROLL calls `for_all`, which offers one answer for
    all that are left. A secret is shown only when the GM asks.
    """

    modal = True

    def __init__(
        self, conflict: Conflict, progress: str, answer: Answer, for_all: Go, back: Go | None
    ) -> None:
        self._conflict, self._progress = conflict, progress
        self._answer, self._for_all, self._back = answer, for_all, back
        self._hidden = conflict.secret

    def keys(self) -> Keys:
        conflict = self._conflict
        keep, take = "box's", "file's"
        if not self._hidden and len(conflict.box + conflict.file) <= _LETTERS_ON_A_TAB:
            keep, take = conflict.box, conflict.file
        keys = {
            Key.ROLL: Item("All", self._for_all),
            Key.GIVE: Item(f"Keep {keep}", partial(self._answer, False)),
            Key.PUSH: Item(f"Take {take}", partial(self._answer, True)),
        }
        if self._hidden:
            keys[_SHOW_SECRET] = Item("shows it", self._show)
        return keys | going_back(self._back, "")

    def _show(self) -> None:
        self._hidden = False

    def parts(self) -> tuple[Part, ...]:
        conflict = self._conflict
        what = "secret" if self._hidden else conflict.what
        title = Title(f"{conflict.whose}'s {what}", "?", self._progress)
        if self._hidden:
            advice = Text("For the GM: 0 shows it.", small=True)
            return title, Row("The box", "a secret"), Row("The file", "a secret"), advice
        sides = (("It was", conflict.was), ("The box", conflict.box), ("The file", conflict.file))
        rows = [
            Row(label, shortened(PLAIN, words, _VALUE_PIXELS)) for label, words in sides if words is not None
        ]
        return title, *rows
