"""GIVE or PUSH."""

from collections.abc import Callable

from firmware_py.pages.page import MENU, Go, Page, go
from firmware_py.screen.view import Hint, Option, Options, Part, View
from hw.keys import Key
from rules.steps import Choice, Decision


class ChoicePage(Page):
    def __init__(
        self, choice: Choice, answer: Callable[[Decision], object], back: Go | None, *, undoes: bool = False
    ) -> None:
        self.choice, self._answer, self._back, self._undoes = choice, answer, back, undoes
        self._digit = ""  # any digit brings up the reasons, and may pick one

    def press(self, key: Key) -> bool:
        if key is Key.GIVE:
            self._answer(Decision(yes=False))
        elif key is Key.PUSH:
            picked = int(self._digit or 0) - 1
            self._answer(Decision(True, picked if picked in range(len(self.choice.reasons)) else None))
        elif key.isdigit() and self.choice.reasons:
            self._digit = key.value
        elif key is Key.BACK and self._digit:
            self._digit = ""
        else:
            return key is Key.BACK and go(self._back)
        return True

    def view(self) -> View:
        choice = self.choice
        parts: tuple[Part, ...] = choice.shows
        hints: list[Hint] = [("GIVE", choice.no), ("PUSH", choice.yes)]
        if choice.reasons:
            hints.append((f"1-{len(choice.reasons)}", choice.reason_label))
        back = [("*", "undo" if self._undoes else "back")] if self._back else []
        if self._digit:
            back = [("*", "")]
            reasons = tuple(Option(str(digit), reason) for digit, reason in enumerate(choice.reasons, 1))
            parts = (choice.shows[0], Options("", reasons, self._digit))
        return View(parts, (*hints, *back, MENU))
