"""What is asked and told while the dice are down. The book calls these by name."""

from collections.abc import Mapping, Sequence

from rules.rustbelt.book.sides import Attempt, Payment, Side, ranked
from rules.rustbelt.ledger import HARDEST
from rules.rustbelt.wording import sums
from rules.rustbelt.wording.sums import added, dice_row, short_name
from rules.steps import Bids, Choice, Fact, Heading, Procedure, Tally
from rules.words import Banner, Line, Lines, Row, Text, figures

BidsMade = Mapping[Side, Sequence[int]]
_DEADLOCK = (Tally("Deadlocks", "", 1),)
COSTLIEST = "Costliest Push"
HIGHLIGHTS = {COSTLIEST: COSTLIEST, HARDEST: HARDEST}

# Each ground under its name in the record, with its words on the screen and on the slip.
GROUNDS = {
    "Hunger": ("Hunger", "in pursuit of a Hunger"),
    "Coping": ("Coping", "Coping by Vice or Faith"),
    "Fix": ("Vice's fix", "for a Vice's fix"),
    "Faith": ("Faith", "to uphold a Faith"),
    "Woe": ("Woe", "to atone for a Woe"),
    "Care": ("Loved one", "for someone they care for"),
}


def standings(sides: Sequence[Side]) -> Fact:
    lines = [line for side in ranked(sides) for line in sums.on_paper(side)]
    lines += sums.reminders(roller for side in sides for roller in side.team)
    data = [{"seat": side.seat, "performance": side.performance} for side in sides]
    return Fact("standings", tuple(lines), {"standings": data})


def checked(attempt: Attempt) -> Fact:
    """A side that rolled with others has had its sum printed in the standings."""
    side = attempt.side
    lines = [*sums.on_paper(side), *sums.reminders(side.team)] if side.alone else []
    if rust := attempt.helper:
        lines.append(Row("With the Rust", added((side.performance, rust.performance))))
    if rust := attempt.hinderer:
        lines.append(Row("Challenge and Rust", added((attempt.challenge, rust.performance))))
    lines.append(figures(Performance=attempt.performance, Challenge=attempt.target))
    data = {"seat": side.seat, "performance": attempt.performance, "challenge": attempt.target}
    met = [Tally(HARDEST, roller.name, attempt.target) for roller in side.team if attempt.shortfall <= 0]
    return Fact("check", tuple(lines), data, tuple(met))


def short(attempt: Attempt) -> Procedure[bool]:
    side, gap = attempt.side, attempt.shortfall
    reminders = sums.reminders(side.team, named=len(side.team) > 1)
    shows = (*sums.on_screen(attempt), *_less(gap, attempt.paid_down), *reminders)
    return _pays(side, f"short by {gap}", shows, [gap], attempt.paid_down, named=not side.alone)


def outrun(caster: Side, rust: Side, gap: int, paid_down: int) -> Procedure[bool]:
    shows = (dice_row(caster), dice_row(rust), Text("GIVE lets the Rust take control.", small=True))
    return _pays(caster, f"outrun by {gap}", (*shows, *_less(gap, paid_down)), [gap], paid_down)


def behind_leader(side: Side, leader: Side, gap: int) -> Procedure[bool]:
    shows = (dice_row(side), dice_row(leader), Text("A Push costs, win or lose.", small=True))
    return _pays(side, f"behind by {gap}", shows, [gap])


def behind(side: Side, ahead: Sequence[Side], gaps: Sequence[int]) -> Procedure[bool]:
    return _pays(side, f"behind by {' + '.join(map(str, gaps))}", tuple(map(dice_row, (side, *ahead))), gaps)


def pushes_back(side: Side, pushers: Sequence[Side]) -> Procedure[bool]:
    pushed = Row(short_name(pushers[0]), "has Pushed") if len(pushers) == 1 else Row("Others have Pushed")
    shows = (pushed, Text("Give up the Goal, or Push back for sealed bids."))
    choice = _choice(f"push back {side.seat}", side, "leads", shows, "Push back", "Why Push back?")
    return _decided(side, choice, "PUSH BACK", named=True)


def _less(gap: int, paid_down: int) -> Lines:
    if paid_down >= gap:
        return (Text("The down-payment covers it.", small=True),)
    return (Text(f"{gap} - {paid_down} down-payment = {gap - paid_down}"),) if paid_down else ()


def _pays(
    side: Side, how: str, shows: Lines, gaps: Sequence[int], paid_down: int = 0, *, named: bool = True
) -> Procedure[bool]:
    """The screen's Price leaves out what is paid down. `named` says that there are others on the slip."""
    price = max(0, sum(gaps) - paid_down)
    choice = _choice(f"push {side.seat}", side, how, shows, f"Push {price}", f"Why Push for {price}?")
    return _decided(side, choice, f"PUSH  for {added(gaps)}" if named else "PUSH", named=named)


def _choice(name: str, side: Side, how: str, shows: Lines, push: str, why: str) -> Choice:
    grounds = tuple(on_screen for on_screen, _ in GROUNDS.values())
    headline = Row(short_name(side), how, bold=True)
    return Choice(name, side.seat, (headline, *shows), "Give", push, grounds, why)


def _decided(side: Side, choice: Choice, push: str, *, named: bool) -> Procedure[bool]:
    pushed, reason = yield choice
    ground = None if reason is None else list(GROUNDS)[reason]
    said = [push if pushed else "GIVE", *([GROUNDS[ground][1]] if ground else [])]
    data = {"seat": side.seat, "choice": "push" if pushed else "give", "ground": ground}
    yield Fact("choice", (Text("  ".join([f"{side.name}:"] * named + said)),), data)
    return bool(pushed)


def all_back_down(sides: Sequence[Side], tied_bid: int | None = None) -> Procedure[bool]:
    tie, rows = f"Tied at {sides[0].performance}", tuple(map(dice_row, sides))
    if tied_bid is not None:
        tie = f"Bids tied at {tied_bid}"
        rows = tuple(Row(short_name(side), f"bid {tied_bid}") for side in sides)
    shows = (Row("Deadlock", tie, bold=True), Text("Back down only if all agree.", small=True), *rows)
    bid, _ = yield Choice("back down", None, shows, no="Back down", yes="Bid")
    words = "DEADLOCK: on to sealed bids" if bid else "DEADLOCK: all back down"
    uncounted = tied_bid is None and not bid  # Any other Deadlock is counted at its first reveal.
    yield Fact("back down", (Text(words),), {"backed_down": not bid}, _DEADLOCK if uncounted else ())
    return not bid


def sealed_bids(bids: BidsMade) -> Procedure[list[int]]:
    earlier = next(iter(bids.values()))  # Those who are left have all bid the same total.
    number = len(earlier) + 1
    rule = "Highest wins and pays the next bid + 1. Rounds add up."
    if earlier:
        rule = f"Rounds add up: this goes on top of your {sum(earlier)}."
    name = "bids " + " ".join(str(side.seat) for side in bids)
    bidders = tuple((side.seat, short_name(side)) for side in bids)
    sealed: list[int] = yield Bids(name, bidders, f"Deadlock, round {number}", rule)
    yield Heading(f"Reveal {number}")
    return sealed


def bids_won(bids: BidsMade, winner: Side, payment: Payment) -> Fact:
    return _reveal(bids, Row(f"{winner.name} outbids", f"for {added(payment.terms)}"))


def bids_tied(bids: BidsMade, highest: int) -> Fact:
    out = [Text(f"{side.name} is out.") for side in bids if sum(bids[side]) < highest]
    return _reveal(bids, Banner(f"BIDS TIED AT {highest}"), *out)


def _reveal(bids: BidsMade, *verdict: Line) -> Fact:
    rows = [Row(side.name, f"bid {added(made)}") for side, made in bids.items()]
    data = [{"seat": side.seat, "bid": made[-1], "total": sum(made)} for side, made in bids.items()]
    first_round = all(len(made) == 1 for made in bids.values())
    return Fact("reveal", (*rows, *verdict), {"bids": data}, _DEADLOCK if first_round else ())
