"""What is asked and printed between the throw and the verdict. The book calls these by name."""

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
    """Each side's sum, with the best first."""
    lines = [line for side in ranked(sides) for line in sums.on_paper(side)]
    lines += sums.reminders(roller for side in sides for roller in side.team)
    data = [{"seat": side.seat, "performance": side.performance} for side in sides]
    return Fact("standings", tuple(lines), {"standings": data})


def checked(attempt: Attempt) -> Fact:
    """A check's Performance and Challenge."""
    side = attempt.side
    # A side that rolled with others has had its sum printed in the standings.
    lines = [*sums.on_paper(side), *sums.reminders(side.team)] if side.alone else []
    if rust := attempt.helper:
        lines.append(Row("With the Rust", added((side.performance, rust.performance))))
    if rust := attempt.hinderer:
        lines.append(Row("Challenge and Rust", added((attempt.challenge, rust.performance))))
    lines.append(figures(Performance=attempt.performance, Challenge=attempt.target))
    data = {"seat": side.seat, "performance": attempt.performance, "challenge": attempt.target}
    return Fact("check", tuple(lines), data, challenges_met(attempt))


def challenges_met(*attempts: Attempt) -> tuple[Tally, ...]:
    """A tally of the Challenge for each roller who reached it with no Push."""
    reached = (each for each in attempts if each.shortfall <= 0)
    return tuple(Tally(HARDEST, roller.name, each.target) for each in reached for roller in each.side.team)


def short(attempt: Attempt) -> Procedure[bool]:
    """Ask whether a side Pushes to reach its Challenge."""
    side = attempt.side
    gap = attempt.shortfall
    reminders = sums.reminders(side.team, named=len(side.team) > 1)
    shows = (*sums.on_screen(attempt), *_less_down_payment(gap, attempt.paid_down), *reminders)
    return _ask_to_push(side, f"short by {gap}", shows, [gap], attempt.paid_down, named=not side.alone)


def outrun(caster: Side, rust: Side, gap: int, paid_down: int) -> Procedure[bool]:
    """Ask whether a caster Pushes to keep control of a spell that the Rust has run away with."""
    shows = (dice_row(caster), dice_row(rust), Text("GIVE lets the Rust take control.", small=True))
    return _ask_to_push(
        caster, f"outrun by {gap}", (*shows, *_less_down_payment(gap, paid_down)), [gap], paid_down
    )


def behind_leader(side: Side, leader: Side, gap: int) -> Procedure[bool]:
    """Ask whether a side Pushes in a diametric conflict."""
    shows = (dice_row(side), dice_row(leader), Text("A Push costs, win or lose.", small=True))
    return _ask_to_push(side, f"behind by {gap}", shows, [gap])


def behind(side: Side, ahead: Sequence[Side], gaps: Sequence[int]) -> Procedure[bool]:
    """Ask whether a side Pushes in an orthogonal conflict."""
    return _ask_to_push(
        side, f"behind by {' + '.join(map(str, gaps))}", tuple(map(dice_row, (side, *ahead))), gaps
    )


def pushes_back(side: Side, pushers: Sequence[Side]) -> Procedure[bool]:
    """Ask whether a leader Pushes Back."""
    pushed = Row(short_name(pushers[0]), "has Pushed") if len(pushers) == 1 else Row("Others have Pushed")
    shows = (pushed, Text("Give up the Goal, or Push back for sealed bids."))
    choice = _choice(f"push back {side.seat}", side, "leads", shows, "Push back", "Why Push back?")
    return _decide(side, choice, "PUSH BACK", named=True)


def _less_down_payment(gap: int, paid_down: int) -> Lines:
    if paid_down >= gap:
        return (Text("The down-payment covers it.", small=True),)
    return (Text(f"{gap} - {paid_down} down-payment = {gap - paid_down}"),) if paid_down else ()


def _ask_to_push(
    side: Side, how: str, shows: Lines, gaps: Sequence[int], paid_down: int = 0, *, named: bool = True
) -> Procedure[bool]:
    """Ask whether a side Pushes for the gaps. The Price on the screen leaves out what is paid down.

    The side is `named` on a slip that has other sides too.
    """
    price = max(0, sum(gaps) - paid_down)
    choice = _choice(f"push {side.seat}", side, how, shows, f"Push {price}", f"Why Push for {price}?")
    return _decide(side, choice, f"PUSH  for {added(gaps)}" if named else "PUSH", named=named)


def _choice(name: str, side: Side, how: str, shows: Lines, push: str, why: str) -> Choice:
    grounds = tuple(on_screen for on_screen, _ in GROUNDS.values())
    headline = Row(short_name(side), how, bold=True)
    return Choice(name, side.seat, (headline, *shows), "Give", push, grounds, why)


def _decide(side: Side, choice: Choice, push: str, *, named: bool) -> Procedure[bool]:
    """Ask the choice, and print the answer with any ground. Returns whether the side Pushed."""
    pushed, reason = yield choice
    printed = push if pushed else "GIVE"
    if named:
        printed = f"{side.name}:  {printed}"
    ground = None
    if reason is not None:
        ground = list(GROUNDS)[reason]
        _, on_paper = GROUNDS[ground]
        printed += f"  {on_paper}"
    data = {"seat": side.seat, "choice": "push" if pushed else "give", "ground": ground}
    yield Fact("choice", (Text(printed),), data)
    return bool(pushed)


def all_back_down(sides: Sequence[Side], tied_bid: int | None = None) -> Procedure[bool]:
    """Ask whether all back down from a tie, which is of the dice unless there is a `tied_bid`."""
    if tied_bid is None:
        tie = f"Tied at {sides[0].performance}"
        rows = tuple(map(dice_row, sides))
    else:
        tie = f"Bids tied at {tied_bid}"
        rows = tuple(Row(short_name(side), f"bid {tied_bid}") for side in sides)
    shows = (Row("Deadlock", tie, bold=True), Text("Back down only if all agree.", small=True), *rows)
    bid, _ = yield Choice("back down", None, shows, no="Back down", yes="Bid")
    words = "DEADLOCK: on to sealed bids" if bid else "DEADLOCK: all back down"
    never_bid = tied_bid is None and not bid  # Any other Deadlock is tallied at its first reveal.
    yield Fact("back down", (Text(words),), {"backed_down": not bid}, _DEADLOCK if never_bid else ())
    return not bid


def sealed_bids(bids: BidsMade) -> Procedure[list[int]]:
    """Ask for one more round of bids, given those that each side has made so far."""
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
