"""A fight in the Dice game, whose order is set by everyone's roll, or by each one's roll for initiative."""

from collections.abc import Mapping, Sequence

from rules import fight, fight_menu
from rules.dice import book, forms, results, saved
from rules.dice.book import Attempt, Reading
from rules.seating import enter_party, seat_names
from rules.steps import Button, Fact, FollowUp, Gist, Offer, Procedure, Sequel, Show
from rules.table import Table
from rules.words import Banner, Row, Text, texts

_START = Offer((FollowUp("fight", Button.ROLL, "Fight"),))


def next_up(table: Table) -> Sequel | None:
    """ROLL's offer in a fight: the next one's turn or, before anyone has acted, any initiative still due."""
    now = fight.current(table)
    if now is None or now.next is None:
        return None
    if not now.is_under_way:
        for seat in _unplaced(table):
            for number, (title, _) in saved.numbered(table, table.sheet(seat).with_secrets).items():
                if saved.is_for_initiative(title):
                    return Sequel(Button.ROLL, "Next", "roll", {"seat": seat, "roll": number})
    is_new_round = now.number > 1 and not now.acted
    return Sequel(Button.ROLL, now.words.capitalize() if is_new_round else "Next", "roll", {"seat": now.next})


def is_initiative(attempt: Attempt) -> bool:
    return saved.is_for_initiative(attempt.title) and not (attempt.target or attempt.attack)


def take_place(table: Table, seat: int, score: int) -> Procedure[None]:
    """Put one roller in the order, along with any others of their kind who have no place yet.

    It starts a fight if none is on, or if they have a place already in one that is under way.
    """
    now = fight.current(table)
    has_place = fight.scores(table).get(table.sheet(seat).holder) is not None
    if now is None or (now.is_under_way and has_place):
        yield from fight.begin(table, dict.fromkeys(fight.everyone_able(table)))
    yield from fight.join(table, seat, score)
    for other in sorted(_unplaced(table), reverse=True):
        if _kind(table, other) == _kind(table, seat):
            yield from fight.join(table, other, score)
    waiting = _unplaced(table)
    words = f"Yet to roll: {seat_names(table, waiting)}" if waiting else _in_order(table)
    yield Fact("fight", texts(words), {"joined": [seat]})


def _kind(table: Table, seat: int) -> str:
    """The holder of the first of this character's kind, which is their own unless they are a copy."""
    sheet = table.sheet(seat)
    return sheet.like or sheet.holder


def _unplaced(table: Table) -> list[int]:
    """The seats in the fight that have yet to roll for a place."""
    return table.seats_of(holder for holder, score in fight.scores(table).items() if score is None)


def _in_order(table: Table) -> str:
    now = fight.current(table)
    return f"The order:  {seat_names(table, now.seats if now else ())}"


def take_turn(table: Table, attempt: Attempt) -> Procedure[None]:
    """Count a roll as its roller's turn, if it is their turn or their first attack.

    Anything else is a save, a second attack or the like.
    """
    now = fight.current(table)
    if now is None or attempt.seat not in now.to_act:
        return
    if attempt.seat == now.next or (attempt.attack and attempt.seat != now.last_actor):
        yield from fight.act(table, now, [attempt.seat])


def _scores(attempts: Sequence[Attempt], dice: Sequence[Sequence[Reading]]) -> dict[int, int]:
    """Each seat's total, from the highest down. Of two that tie, the one who was typed first goes first."""
    totals = {each.seat: book.total(each.roll, own) for each, own in zip(attempts, dice, strict=True)}
    return dict(sorted(totals.items(), key=lambda each: -each[1]))


def _begin(table: Table, scores: Mapping[int, int]) -> Procedure[None]:
    yield from fight.begin(table, scores)
    yield Fact("fight", (Text("The fight goes in that order."),), {"order": list(scores)})
    yield Gist("The fight's order", table.name(next(iter(scores))))
    rows = (Row(table.name(seat), str(score)) for seat, score in scores.items())
    yield Show((Row("A fight", "round 1", bold=True), *rows))


def after_everyone(
    table: Table, attempts: Sequence[Attempt], dice: Sequence[Sequence[Reading]]
) -> Procedure[None]:
    """Start a fight in the order of a party's roll, if that roll calls for one.

    Initiative always does. With no fight on, so does a roll with nothing to beat that had an NPC in it.
    If only players made such a roll, the result offers a fight.
    """
    if not is_initiative(attempts[0]):
        if fight.current(table) or any(each.target for each in attempts):
            return
        if not any(table.sheet(each.seat).is_npc for each in attempts):
            yield _START
    yield from _begin(table, _scores(attempts, dice))
    for seat in fight.everyone_able(table):
        if table.sheet(seat).is_npc:
            yield from fight.join(table, seat)


def _roll_for_places(table: Table, seats: Sequence[int]) -> Procedure[dict[int, int]]:
    attempts = yield from forms.attempts(table, seats, saved_first=True)
    dice = yield from results.roll_and_rank(table, attempts)
    return _scores(attempts, dice)


def start(table: Table) -> Procedure[None]:
    """Roll the order for a new fight. Any fight that is on ends."""
    seats = yield from enter_party(table, "New fight", fight.everyone_able(table))
    scores = yield from _roll_for_places(table, seats)
    yield from _begin(table, scores)


def join(table: Table) -> Procedure[None]:
    """Roll places for latecomers. By default they are the NPCs seated since the order was rolled."""
    if fight.current(table) is None:
        yield fight_menu.NO_FIGHT
        return
    seats = yield from enter_party(table, "Join", _unplaced(table))
    scores = yield from _roll_for_places(table, seats)
    for seat, score in scores.items():
        yield from fight.join(table, seat, score)
    lines = texts(_in_order(table))
    yield Fact("fight", lines, {"joined": list(scores)})
    yield Show((Banner(seat_names(table, list(scores)), "IN"), *lines))
