"""What the box asks where a table file and play disagree, or an edit could mean two things."""

from collections.abc import Callable
from functools import partial

from firmware_py.config.toml_file import Mistake
from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.page import Go, Item, Keys, Page, going_back
from firmware_py.roster.matching import Doubt
from firmware_py.roster.merge import Conflict
from firmware_py.screen.font import PLAIN, shortened
from firmware_py.screen.view import Part, Title
from hw.keys import Key
from rules.steps import Choice
from rules.words import Row, Text

_VALUE_PIXELS = 70
_LETTERS_ON_A_TAB = 5
_SHOW = Key("0")
Answer = Callable[[bool], object]


def bad_table_file(mistake: Mistake) -> tuple[str, str]:
    return "Bad table file", f"{mistake.discreetly} The characters stay as they were."


def _asking(choice: Choice, answer: Answer, back: Go | None) -> Page:
    page = ChoicePage(choice, lambda decision: answer(decision.yes), back)
    page.modal = True
    return page


def about_campaign(title: str, answer: Answer) -> Page:
    detail = Text(f"It was last used for another campaign. Does it go into {title} too?")
    shows = (Row("Use the card's table file?", bold=True), detail)
    return _asking(Choice("file", None, shows, no="No", yes="Yes, use it"), answer, None)


def about_group(gone: int, answer: Answer, back: Go | None) -> Page:
    detail = Text(f"{gone} players have gone from the table file. A new one has empty sheets.")
    shows = (Row("A new campaign?", bold=True), detail)
    return _asking(Choice("file", None, shows, no="No", yes="Yes, new"), answer, back)


def about_name(doubt: Doubt, answer: Answer, back: Go | None) -> Page:
    shows = (
        Row("The same character?", bold=True),
        Row(doubt.sheet.name if doubt.sheet.met else "An unmet NPC", "has gone"),
        Row(doubt.name if doubt.sheet.met else f"Name {doubt.place} in the file", "is new"),
        Text("If so, the sheet carries on."),
    )
    return _asking(Choice("file", None, shows, no="No", yes="Yes, same"), answer, back)


def about_the_rest(left: int, answer: Answer, back: Go) -> Page:
    detail = Text("Keep what the box has, or take what the file says?")
    shows = (Row(f"All {left} that are left" if left > 1 else "The last one", bold=True), detail)
    return _asking(Choice("file", None, shows, no="Keep all", yes="Take all"), answer, back)


class ConflictPage(Page):
    """GIVE keeps the box's value, and PUSH takes the file's. A secret is shown only when the GM asks."""

    modal = True

    def __init__(self, conflict: Conflict, place: str, answer: Answer, for_all: Go, back: Go | None) -> None:
        self._conflict, self._place, self._answer = conflict, place, answer
        self._for_all, self._back, self._hidden = for_all, back, conflict.secret

    def keys(self) -> Keys:
        conflict, keep, take = self._conflict, "box's", "file's"
        if not self._hidden and len(conflict.box + conflict.file) <= _LETTERS_ON_A_TAB:
            keep, take = conflict.box, conflict.file
        keys = {
            Key.ROLL: Item("All", self._for_all),
            Key.GIVE: Item(f"Keep {keep}", partial(self._answer, False)),
            Key.PUSH: Item(f"Take {take}", partial(self._answer, True)),
        }
        if self._hidden:
            keys[_SHOW] = Item("shows it", self._show)
        return keys | going_back(self._back, "")

    def _show(self) -> None:
        self._hidden = False

    def parts(self) -> tuple[Part, ...]:
        conflict, hidden = self._conflict, self._hidden
        sides = (("It was", conflict.was), ("The box", conflict.box), ("The file", conflict.file))
        rows = [
            Row(label, "a secret" if hidden else shortened(PLAIN, words, _VALUE_PIXELS))
            for label, words in sides
            if words is not None and not (hidden and label == "It was")
        ]
        title = Title(f"{conflict.whose}'s {'secret' if hidden else conflict.what}", "?", self._place)
        advice = [Text("For the GM: 0 shows it.", small=True)] if hidden else []
        return title, *rows, *advice
