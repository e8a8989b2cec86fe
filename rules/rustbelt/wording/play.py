"""What is asked and told while the dice are down. The book calls these by name."""

from collections.abc import Mapping, Sequence

from rules.rustbelt.book.sides import Roller, Side, ranked
from rules.steps import Bids, Choice, Fact, Hand, Heading, Procedure
from rules.words import Banner, Dice, Line, Lines, Row, Text, figures

BidsMade = Mapping[Side, Sequence[int]]

# The word on the screen, and the words on the slip.
GROUNDS = {
    "Hunger": "in pursuit of a Hunger",
    "Coping": "Coping by Vice or Faith",
    "Fix": "for a Vice's fix",
    "Faith": "to uphold a Faith",
    "Woe": "to atone for a Woe",
    "Care": "for someone they care for",
}


def hand(roller: Roller) -> Hand:
    label = f"{roller.name}  {roller.attribute_name} {roller.attribute}  Advantage {roller.advantage}"
    return Hand(roller.seat, roller.dice, label, hits=None)


def dice(side: Side) -> Dice:
    """A lone roller's dice, or the best die of each member."""
    if len(side.team) == 1:
        return hand(side.team[0]).dice(side.faces[0])
    return Dice(tuple(map(max, side.faces)), frozenset(range(len(side.team))))


def standings(sides: Sequence[Side]) -> Fact:
    rows = tuple(Row(side.name, f"Performance {side.performance}") for side in ranked(sides))
    data = [{"seat": side.seat, "performance": side.performance} for side in sides]
    return Fact("standings", rows, {"standings": data})


def checked(side: Side, performance: int, challenge: int) -> Fact:
    data = {"seat": side.seat, "performance": performance, "challenge": challenge}
    return Fact("check", (figures(Performance=performance, Challenge=challenge),), data)


def short(side: Side, performance: int, challenge: int, paid_down: int) -> Procedure[bool]:
    price = challenge - performance
    numbers = figures(Performance=performance, Challenge=challenge, Price=max(0, price - paid_down))
    return _pushes(side, (dice(side), numbers), price=price, named=not side.alone)


def behind(side: Side, leader: Side, price: int) -> Procedure[bool]:
    lead = Row(leader.name, f"leads on {leader.performance}")
    return _pushes(side, (lead, figures(Performance=side.performance, Price=price)), price=price)


def outrun(caster: Side, rust: int, paid_down: int) -> Procedure[bool]:
    price = rust - caster.performance
    numbers = figures(Performance=caster.performance, Rust=rust, Price=max(0, price - paid_down))
    return _pushes(caster, (Row("The Rust runs away"), numbers), price=price)


def pushes_back(side: Side, pushers: Sequence[Side]) -> Procedure[bool]:
    pushed = Row(", ".join(each.name for each in pushers), "Pushed")
    return _pushes(side, (pushed, figures(Performance=side.performance)), "PUSH BACK")


def _pushes(
    side: Side, shows: Lines, push: str = "PUSH", *, price: int = 0, named: bool = True
) -> Procedure[bool]:
    """Ask a side whether it Pushes, and print the answer. `named` says that there are others on the slip."""
    name = f"{push.lower()} {side.seat}"
    label = push.removeprefix("PUSH").strip()
    pushed, reason = yield Choice(
        name, side.seat, (Banner(side.name), *shows), yes=label, reasons=tuple(GROUNDS), reason_label="ground"
    )
    ground = None if reason is None else list(GROUNDS)[reason]
    words = [
        f"{side.name}:" if named else "",
        push if pushed else "GIVE",
        f"Price {price}" if pushed and named and price else "",
        GROUNDS[ground] if ground else "",
    ]
    data = {"seat": side.seat, "choice": "push" if pushed else "give", "ground": ground}
    yield Fact("choice", (Text("  ".join(filter(None, words))),), data)
    return bool(pushed)


def all_back_down(sides: Sequence[Side], tied_bid: int | None = None) -> Procedure[bool]:
    shows = (
        Banner("DEADLOCK"),
        Row(f"Tied at {sides[0].performance}" if tied_bid is None else f"Bids tied at {tied_bid}"),
        Row(", ".join(side.name for side in sides)),
        Text("All must agree to back down.", small=True),
    )
    bid, _ = yield Choice("back down", None, shows, no="back down", yes="bid")
    words = "DEADLOCK: on to sealed bids" if bid else "DEADLOCK: all back down"
    yield Fact("back down", (Text(words),), {"backed_down": not bid})
    return not bid


def sealed_bids(bids: BidsMade) -> Procedure[list[int]]:
    number = len(next(iter(bids.values()))) + 1
    name = "bids " + " ".join(str(side.seat) for side in bids)
    bidders = tuple((side.seat, side.name) for side in bids)
    sealed: list[int] = yield Bids(name, bidders, f"Bid, round {number}")
    yield Heading(f"Reveal {number}")
    return sealed


def bids_won(bids: BidsMade, winner: Side, next_highest: int, price: int) -> Fact:
    reckoning = Text(f"Next highest {next_highest} + 1 = Price {price}")
    return _reveal(bids, Banner(winner.name, "WINS"), reckoning)


def bids_tied(bids: BidsMade, highest: int) -> Fact:
    out = [Text(f"{side.name} is out.") for side in bids if sum(bids[side]) < highest]
    return _reveal(bids, Banner(f"BIDS TIED AT {highest}"), *out)


def _reveal(bids: BidsMade, *verdict: Line) -> Fact:
    rows = [
        Row(side.name, f"bid {' + '.join(map(str, made))}" + (f" = {sum(made)}" if len(made) > 1 else ""))
        for side, made in bids.items()
    ]
    data = [{"seat": side.seat, "bid": made[-1], "total": sum(made)} for side, made in bids.items()]
    return Fact("reveal", (*rows, *verdict), {"bids": data})
