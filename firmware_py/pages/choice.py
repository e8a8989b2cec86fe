"""The page for a question with two answers: GIVE for no, and PUSH for yes."""

from collections.abc import Callable
from functools import partial

from firmware_py.pages.page import DIGITS, Go, Item, Keys, Page, digits, going_back
from firmware_py.screen.view import Option, Options, Part, Style, Title, View
from hw.keys import Key
from rules.steps import Choice, Decision


class ChoicePage(Page):
    """Shows a `Choice`. If that has reasons, a digit lists them and lights one, and PUSH then gives it."""

    def __init__(
        self,
        choice: Choice,
        answer: Callable[[Decision], object],
        back: Go | None,
        style: Style = Style.CENTRED,
    ) -> None:
        self.choice, self._answer, self._back, self.style = choice, answer, back, style
        # While the reasons are listed, this is the digit of the lit one. 0 stands for "Don't say".
        self._lit: int | None = None

    def keys(self) -> Keys:
        choice = self.choice
        reason_index = self._lit - 1 if self._lit else None
        keys = {
            Key.GIVE: Item(choice.no, partial(self._answer, Decision(yes=False))),
            Key.PUSH: Item(choice.yes, partial(self._answer, Decision(True, reason_index))),
        }
        listed = DIGITS[: len(choice.reasons) + 1]
        if self._lit is None:
            return keys | digits(self._light, "say why", listed[1:]) | going_back(self._back)
        return keys | digits(self._light, keys=listed) | going_back(partial(self._light, None))

    def _light(self, digit: Key | None) -> None:
        self._lit = None if digit is None else int(digit)

    def parts(self) -> tuple[Part, ...]:
        choice = self.choice
        if self._lit is None:
            return choice.shows
        reasons = [Option(str(digit), reason) for digit, reason in enumerate(choice.reasons, 1)]
        heading = Title("", choice.reason_ask) if choice.reason_ask else choice.shows[0]
        return heading, Options((*reasons, Option("0", "Don't say")), str(self._lit))

    def view(self) -> View:
        self.menu_label = "" if self.modal or self.choice.reasons else "menu"
        view = super().view()
        return view if self._lit is None else view._replace(style=Style.STEADY)
