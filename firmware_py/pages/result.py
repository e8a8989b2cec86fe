"""The page that shows how a play came out."""

from collections.abc import Callable

from firmware_py.pages.page import Go, Keys, Page, digits, going_back
from firmware_py.screen.view import Part, Style
from hw.keys import Key
from rules.words import Lines


class ResultPage(Page):
    """Shows a result, with any `offers` on the buttons. A digit starts whatever comes next.

    ROLL never rolls here, so that a doubled ROLL rolls once. `if_left` says what becomes of an offer that
    nobody takes.
    """

    style = Style.LARGE

    def __init__(
        self,
        lines: Lines,
        start_next: Callable[[Key], bool],
        go_home: Go,
        offers: Keys | None = None,
        if_left: str = "",
    ) -> None:
        self._lines = lines
        # There is room to say what becomes of an offer, or where repairs are, but not both.
        self.menu_label = "menu" if if_left else "menu, fix"
        next_roll = digits(start_next, f"next roll, {if_left}" if if_left else "next roll")
        self._keys = {**next_roll, **going_back(go_home, "home"), **(offers or {})}

    def parts(self) -> tuple[Part, ...]:
        return self._lines

    def keys(self) -> Keys:
        return self._keys
