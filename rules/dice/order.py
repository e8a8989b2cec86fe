"""A fight in the Dice game, whose order is set by a roll."""

from collections.abc import Mapping, Sequence

from rules import fight, fight_menu
from rules.dice import book, forms, results
from rules.dice.book import Attempt, Reading
from rules.seating import enter_party, seat_names
from rules.steps import Button, Fact, FollowUp, Gist, Offer, Procedure, Sequel, Show
from rules.table import Table
from rules.words import Banner, Row, Text

_START = Offer((FollowUp("fight", Button.ROLL, "Fight"),))


def next_up(table: Table) -> Sequel | None:
    if (now := fight.current(table)) is None or now.next is None:
        return None
    return Sequel(Button.ROLL, "Next", "roll", {"seat": now.next})


def take_turn(table: Table, attempt: Attempt) -> Procedure[None]:
    """Count a roll as its roller's turn, if it is their turn or their first attack.

    Anything else is a save, a second attack or the like.
    """
    if (now := fight.current(table)) is None or attempt.seat not in now.to_act:
        return
    if attempt.seat == now.next or (attempt.attack and attempt.seat != now.last_actor):
        yield from fight.act(table, now, [attempt.seat])


def _scores(attempts: Sequence[Attempt], dice: Sequence[Sequence[Reading]]) -> dict[int, int]:
    """By seat, from the highest down. Of two that tie, the one who was typed first goes first."""
    totals = {each.seat: book.total(each.roll, own) for each, own in zip(attempts, dice, strict=True)}
    return dict(sorted(totals.items(), key=lambda each: -each[1]))


def _begin(table: Table, scores: Mapping[int, int]) -> Procedure[None]:
    yield from fight.begin(table, scores)
    yield Fact("fight", (Text("The fight goes in that order."),), {"order": list(scores)})
    yield Gist("The fight's order", table.name(next(iter(scores))))
    yield Show(
        (Row("A fight", "round 1", bold=True), *(Row(table.name(seat), str(n)) for seat, n in scores.items()))
    )


def after_everyone(
    table: Table, attempts: Sequence[Attempt], dice: Sequence[Sequence[Reading]]
) -> Procedure[None]:
    """Everyone's roll with nothing to beat starts a fight if an NPC was in it, and otherwise offers to."""
    if fight.current(table) or any(each.target for each in attempts):
        return
    if not any(table.sheet(each.seat).is_npc for each in attempts):
        yield _START
    yield from _begin(table, _scores(attempts, dice))


def _roll_for_places(table: Table, seats: Sequence[int]) -> Procedure[dict[int, int]]:
    attempts = yield from forms.attempts(table, seats, saved_first=True)
    dice = yield from results.throw(attempts)
    yield from results.ranked(table, attempts, dice)
    return _scores(attempts, dice)


def start(table: Table) -> Procedure[None]:
    """A new fight, in place of any that is on."""
    seats = yield from enter_party(table, "New fight", fight.everyone_able(table))
    yield from _begin(table, (yield from _roll_for_places(table, seats)))


def join(table: Table) -> Procedure[None]:
    """With no seat typed, it is the NPCs who have been seated since the order was rolled."""
    if fight.current(table) is None:
        yield fight_menu.NO_FIGHT
        return
    order = (pair for each in table.own.values(fight.FIGHTS).values() for pair in each.order)
    unplaced = table.seats_of(str(holder) for holder, score in order if score is None)
    scores = yield from _roll_for_places(table, (yield from enter_party(table, "Join", unplaced)))
    for seat, score in scores.items():
        yield from fight.join(table, seat, score)
    now = fight.current(table)
    lines = (Text(f"The order is now:  {seat_names(table, now.seats if now else ())}"),)
    yield Fact("fight", lines, {"joined": list(scores)})
    yield Show((Banner(seat_names(table, list(scores)), "IN"), *lines))
