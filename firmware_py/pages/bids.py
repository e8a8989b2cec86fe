"""Sealed bids. Only these pages hold them before the reveal."""

from collections.abc import Callable

from firmware_py.pages.page import Item, Keys, Page, digits, going_back
from firmware_py.screen.view import Part, Style
from hw.keys import Key
from rules.steps import Bids
from rules.words import Banner, Row, Text

_DIGITS = 3


class BidPage(Page):
    """One bidder's turn. Its view shows whether anything is typed, but never what or how much."""

    secret, style = True, Style.CENTRED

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

    def keys(self) -> Keys:
        keys = digits(self._type)
        if self._typed:
            keys |= {Key.ROLL: Item("Seal", self._seal), **going_back(self._clear, "start again")}
        return {**going_back(self._clear, ""), **keys}

    def _type(self, digit: Key) -> None:
        self._typed = (self._typed + digit)[-_DIGITS:]

    def _clear(self) -> None:
        self._typed = ""

    def _seal(self) -> None:
        sealed = (*self.sealed, int(self._typed))
        if len(sealed) == len(self._bids.bidders):
            self._answer(list(sealed))
        else:
            self._show(BidPage(self._bids, self._answer, self._show, sealed))

    def parts(self) -> tuple[Part, ...]:
        bids, (_, name) = self._bids, self.bidder
        advice = (Text("Type your bid. It is hidden."), Text(bids.rule, small=True))
        if self._typed:  # It may be a stray digit of the bidder before, so the next one has to be told.
            advice = (
                Text("A bid is typed, and hidden."),
                Text("Seal it if it is yours.  If not, press * first.", small=True),
            )
        place = f"{len(self.sealed) + 1} of {len(bids.bidders)}"
        return Row(bids.title, place, small=True), Banner(name), *advice
