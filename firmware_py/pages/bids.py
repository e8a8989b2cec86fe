"""Sealed bids. Only these pages hold them before the reveal."""

from collections.abc import Callable

from firmware_py.pages.page import Item, Keys, Page, digits, going_back
from firmware_py.screen.view import Part, Style
from hw.keys import Key
from rules.steps import Bids
from rules.words import Banner, Row, Text

_MOST_DIGITS = 3


class BidPage(Page):
    """One bidder's turn. Its view shows whether anything is typed, but never what or how much.

    `sealed` holds the bids before this one. `show` puts up the next bidder's page, and `answer` gets all the
    bids once the last is sealed.
    """

    secret = True
    style = Style.CENTRED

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
        """The seat and the name of whoever is bidding."""
        return self._bids.bidders[len(self.sealed)]

    def keys(self) -> Keys:
        if not self._typed:
            return going_back(self._clear, "") | digits(self._type)
        seal = {Key.ROLL: Item("Seal", self._seal)}
        return going_back(self._clear, "start again") | digits(self._type) | seal

    def _type(self, digit: Key) -> None:
        self._typed = (self._typed + digit)[-_MOST_DIGITS:]

    def _clear(self) -> None:
        self._typed = ""

    def _seal(self) -> None:
        sealed = (*self.sealed, int(self._typed))
        if len(sealed) == len(self._bids.bidders):
            self._answer(list(sealed))
        else:
            self._show(BidPage(self._bids, self._answer, self._show, sealed))

    def parts(self) -> tuple[Part, ...]:
        bids = self._bids
        _, name = self.bidder
        advice = (Text("Type your bid. It is hidden."), Text(bids.rule, small=True))
        if self._typed:  # The digit may be a stray one from the last bidder, so this bidder is warned.
            advice = (
                Text("A bid is typed, and hidden."),
                Text("Seal it if it is yours.  If not, press * first.", small=True),
            )
        progress = f"{len(self.sealed) + 1} of {len(bids.bidders)}"
        return Row(bids.title, progress, small=True), Banner(name), *advice
