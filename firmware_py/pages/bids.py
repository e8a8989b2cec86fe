"""Sealed bids. Only these pages hold them before the reveal."""

from collections.abc import Callable

from firmware_py.pages.page import Page
from firmware_py.screen.view import View
from hw.keys import Key
from rules.steps import Bids
from rules.words import Banner, Row, Text

_DIGITS = 3


class BidPage(Page):
    """One bidder's turn. Its view shows whether anything is typed, but never what or how much."""

    secret = True

    def __init__(
        self,
        bids: Bids,
        answer: Callable[[list[int]], None],
        show: Callable[[Page], None],
        sealed: tuple[int, ...] = (),
    ) -> None:
        self._bids, self._answer, self._show, self.sealed = bids, answer, show, sealed
        self._typed = ""

    @property
    def bidder(self) -> tuple[int, str]:
        """Their seat and name."""
        return self._bids.bidders[len(self.sealed)]

    def press(self, key: Key) -> bool:
        if key.isdigit():
            self._typed = (self._typed + key)[-_DIGITS:]
        elif key is Key.BACK:
            self._typed = ""
        elif key is Key.ROLL and self._typed:
            sealed = (*self.sealed, int(self._typed))
            if len(sealed) == len(self._bids.bidders):
                self._answer(list(sealed))
            else:
                self._show(BidPage(self._bids, self._answer, self._show, sealed))
        else:
            return False
        return True

    def view(self) -> View:
        bids, (_, name) = self._bids, self.bidder
        advice = (Text("Type your bid. It is hidden."), Text(bids.rule, small=True))
        if self._typed:  # It may be a stray digit of the bidder before, so the next one has to be told.
            advice = (
                Text("A bid is typed, and hidden."),
                Text("Seal it if it is yours.  If not, press * first.", small=True),
            )
        place = f"{len(self.sealed) + 1} of {len(bids.bidders)}"
        hints = {"ROLL": "Seal", "*": "start again"} if self._typed else {}
        return View((Row(bids.title, place, small=True), Banner(name), *advice), hints)
