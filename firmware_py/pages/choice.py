"""GIVE or PUSH."""

from collections.abc import Callable

from firmware_py.pages.page import Go, Page, go
from firmware_py.screen.view import Option, Options, Title, View
from hw.keys import Key
from rules.steps import Choice, Decision


class ChoicePage(Page):
    def __init__(self, choice: Choice, answer: Callable[[Decision], object], back: Go | None) -> None:
        self.choice, self._answer, self._back = choice, answer, back
        self._digit = ""  # Any digit brings up the reasons, and may pick one.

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
        tabs = {"GIVE": choice.no or "GIVE", "PUSH": choice.yes or "PUSH"}
        if self._digit:
            reasons = [Option(str(digit), reason) for digit, reason in enumerate(choice.reasons, 1)]
            chosen = self._digit if int(self._digit) <= len(reasons) else "0"
            heading = Title("", choice.reason_ask) if choice.reason_ask else choice.shows[0]
            options = Options((*reasons, Option("0", "Don't say")), chosen)
            return View((heading, options), {**tabs, "*": "back"}, steady=True)
        menu = {} if self.modal else {"#": "menu"}
        why = {f"1-{len(choice.reasons)}": choice.reason_label} if choice.reasons else menu
        return View(choice.shows, {**tabs, **why, "*": "back" if self._back else ""})
