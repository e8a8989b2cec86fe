"""Sealed bids, which have no rules attached."""

from collections.abc import Sequence

from rules.steps import Bids, Fact, Procedure, Show
from rules.words import Row, Text

TITLE = "Sealed bids"
Bidders = tuple[tuple[int, str], ...]


def called(bidders: Bidders) -> Fact:
    """This puts the round on record before anyone bids, so that a round which is given up leaves a void."""
    names = ", ".join(name for _, name in bidders)
    return Fact("bidders", (Text(f"Bidding: {names}"),), {"seats": [seat for seat, _ in bidders]})


def question(bidders: Bidders) -> Bids:
    return Bids("bids", bidders, TITLE, "All are revealed together.")


def revealed(bidders: Bidders, bids: Sequence[int]) -> Procedure[None]:
    highest_first = sorted(zip(bidders, bids, strict=True), key=lambda each: -each[1])
    rows = tuple(Row(name, str(bid)) for (_, name), bid in highest_first)
    yield Fact("bids", rows, {"seats": [seat for seat, _ in bidders], "bids": list(bids)})
    tied = bids.count(max(bids)) > 1
    headline = Row("A tie for highest", bold=True) if tied else Row(rows[0].name, "is highest", bold=True)
    yield Show((headline, *rows))
