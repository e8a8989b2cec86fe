"""Each action of the Dice game, from its first key to its last line."""

from rules import everyone, fight, fight_menu
from rules.dice import attacks, forms, order, results, saved
from rules.dice.book import Attempt
from rules.dice.counting import offer_counters
from rules.seating import LAST_SEAT, enter_party, enter_seat, seat_names
from rules.steps import Bids, Branch, Button, Fact, Heading, Procedure, Sequel, Show
from rules.table import Table
from rules.words import Row, texts


def roll(table: Table) -> Procedure[None]:
    """The Dice game's home screen."""
    party = yield from everyone.party(table, fight.everyone_able(table))
    if party:
        attempts = yield from forms.attempts(table, party, saved_first=True, recalling=len(party) == 1)
    else:
        now = fight.current(table)
        ask = "Who acts?" if now else "Who rolls?"
        seat = yield fight.actor_field(table, ask, "To fight, roll initiative")
        # With no saved rolls, the next field is for plain dice, which need GIVE themselves.
        may_pass = now and seat in now.to_act and saved.numbered(table, table.sheet(seat).with_secrets)
        if may_pass and (yield Branch("no roll", Button.GIVE, ("No roll", "Use dice"))):
            return (yield from fight_menu.acts_with_no_roll(table, seat))
        attempts = yield from forms.attempts(table, [seat], saved_first=True, recalling=True)
    yield from table.write(LAST_SEAT, attempts[0].seat)
    if len(attempts) == 1:
        return (yield from _roll_at_home(table, attempts[0]))
    dice = yield from results.roll_and_rank(table, attempts)
    yield from order.after_everyone(table, attempts, dice)


def _roll_at_home(table: Table, attempt: Attempt) -> Procedure[None]:
    if order.is_initiative(attempt):
        [readings] = yield from results.throw([attempt])
        total = yield from results.outcome(attempt, readings)
        yield from order.take_place(table, attempt.seat, total)
    else:
        yield from order.take_turn(table, attempt)
        yield from _roll_one(table, attempt, "" if attempt.title else "roll")


def plain_roll(table: Table) -> Procedure[None]:
    """The plain dice of every game, which keep nothing for next time and are nobody's turn."""
    seats = yield from everyone.party(table)
    if not seats:
        seats = [(yield from enter_seat(table, "Who rolls?"))]
    attempts = yield from forms.attempts(table, seats, saved_first=False)
    if len(attempts) == 1:
        return (yield from _roll_one(table, attempts[0], "plain dice"))
    yield from results.roll_and_rank(table, attempts)


def _roll_one(table: Table, attempt: Attempt, more_dice: str) -> Procedure[None]:
    """Throw one roll, and say what it comes to. `more_dice` is any action that PUSH on the result starts."""
    if attempt.attack:
        yield Heading("Attack")
    [readings] = yield from results.throw([attempt])
    if attempt.attack:
        return (yield from attacks.resolve(table, attempt, attempt.attack, readings))
    total = yield from results.outcome(attempt, readings)
    if more_dice:
        yield Sequel(Button.PUSH, "More dice", more_dice, {"seat": attempt.seat, "plain": 1})
    yield from offer_counters(table, total, title=attempt.title)


def sealed_bids(table: Table) -> Procedure[None]:
    """Take a round of sealed bids, and reveal them together."""
    seats = yield from enter_party(table, "Sealed bids")
    # The round is on record before anyone bids, so that giving it up leaves a void.
    yield Fact("bidders", texts(f"Bidding: {seat_names(table, seats)}"), {"seats": seats})
    bidders = tuple((seat, table.name(seat)) for seat in seats)
    bids = yield Bids("bids", bidders, "Sealed bids", "All are revealed together.")
    highest_first = sorted(zip(seats, bids, strict=True), key=lambda each: -each[1])
    rows = tuple(Row(table.name(seat), str(bid)) for seat, bid in highest_first)
    yield Fact("bids", rows, {"seats": seats, "bids": list(bids)})
    tied = bids.count(max(bids)) > 1
    headline = Row("A tie for highest", bold=True) if tied else Row(rows[0].name, "is highest", bold=True)
    yield Show((headline, *rows))
