"""Throwing a roll, and saying what it came to on the screen and on the slip."""

from collections.abc import Sequence
from dataclasses import replace

from rules import everyone
from rules.dice import book, working
from rules.dice.book import Attempt, Reading, Term
from rules.dice.spelling import spell, spell_attempt, spell_target, spell_to_wrap
from rules.steps import Fact, Gist, Hand, Procedure, Show, Tally, Throw
from rules.table import Table
from rules.words import Banner, Dice, Row, Text, texts

HIGHEST = "Highest total"
_VERDICTS = {True: "SUCCESS", False: "FAILURE", None: ""}  # With no target, there is no verdict.


def throw(attempts: Sequence[Attempt]) -> Procedure[list[list[Reading]]]:
    """Throw the dice of every attempt. Returns the readings of each, one to a term.

    A throw has only one kind of die. So each takes the next term of every attempt that has that kind next.
    """
    readings: list[list[Reading]] = [[] for _ in attempts]
    while True:
        due = {
            index: attempt.roll.terms[len(readings[index])]
            for index, attempt in enumerate(attempts)
            if len(readings[index]) < len(attempt.roll.terms)
        }
        if not due:
            break
        _, sides = next(iter(due.values())).thrown
        alike = {index: term for index, term in due.items() if term.thrown[1] == sides}
        dice = yield Throw(sides, tuple(_hand(attempts[index], term) for index, term in alike.items()))
        for (index, term), faces in zip(alike.items(), dice, strict=True):
            readings[index].append(book.read(term, faces))
    return [book.settled(attempt.roll, own) for attempt, own in zip(attempts, readings, strict=True)]


def _hand(attempt: Attempt, term: Term) -> Hand:
    dice = spell(attempt.roll) if len(attempt.roll.terms) == 1 else working.signed(term)
    label = "  ".join(filter(None, (attempt.name, attempt.title, dice, attempt.edge)))
    bare = book.hand_of(term, attempt.seat, label)

    def drawn(faces: tuple[int, ...]) -> Dice:
        dice = working.marked(book.read(term, faces))
        # Whether a rival counts is not known until the others have been thrown.
        return replace(dice, marked=frozenset()) if term.rival else dice

    return replace(bare, drawn=drawn)


def _verdict(attempt: Attempt, readings: Sequence[Reading]) -> str:
    return _VERDICTS[book.succeeds(attempt, readings)]


def tallies(attempt: Attempt, readings: Sequence[Reading]) -> tuple[Tally, ...]:
    counted = (
        Tally("Rolls", attempt.name, 1),
        Tally(HIGHEST, attempt.name, book.total(attempt.roll, readings)),
    )
    won = book.succeeds(attempt, readings)
    return counted if won is None else (*counted, everyone.verdict(attempt.name, won=won))


def outcome(attempt: Attempt, readings: Sequence[Reading]) -> Procedure[int]:
    """Record and show what one roll came to. Returns its total."""
    roll, target = attempt.roll, attempt.target
    total = book.total(roll, readings)
    verdict = _verdict(attempt, readings)
    drawn = [each.words for each in attempt.results if each.low <= total <= each.high]
    needed = f"Needed {spell_target(target)}" if target else ""
    missed = f",  missed by {abs(total - target.number)}" if target and verdict == "FAILURE" else ""
    headline = Banner(f"TOTAL {total}", verdict)

    number = target.number if target else None
    data = {"seat": attempt.seat, "roll": spell(roll), "total": total, "target": number}
    if target and target.under:
        data["under"] = True
    elif drawn:
        data["result"] = drawn[0]
    paper = (*working.on_paper(roll, readings), headline, *texts(needed + missed, *drawn))
    yield Fact("outcome", paper, data, tallies(attempt, readings), secret="a table's result" if drawn else "")

    name, title = attempt.name, attempt.title
    called = working.called_out(readings)
    yield Gist(f"{name}, {title or spell(attempt.as_asked or roll)}", str(total))
    who = Row(name, called or spell_attempt(attempt))
    if title:
        who = Row(f"{name}, {title}", called or attempt.edge)
    # The total comes first, so that it is in view however many screens the dice fill.
    yield Show((who, headline, *texts(*drawn), *working.on_screen(roll, readings), *texts(needed)))
    return total


def roll_and_rank(table: Table, attempts: Sequence[Attempt]) -> Procedure[list[list[Reading]]]:
    """Throw a party's rolls, and list them best first. Returns the readings of each.

    Where there are targets, the best roll is the one that beats its own by most.
    """
    dice = yield from throw(attempts)
    targets = {attempt.target for attempt in attempts}
    placings = []
    for attempt, readings in zip(attempts, dice, strict=True):
        total = book.total(attempt.roll, readings)
        number, under = attempt.target or (0, False)
        if len(readings) > 1:
            yield Fact("roll", (Text(f"{attempt.name}  {spell_to_wrap(attempt.roll)}"),))
        score = f"{total} for {number}" if len(targets) > 1 else str(total)
        words = ", ".join(filter(None, (score, _verdict(attempt, readings) or working.called_out(readings))))
        rows = tuple(replace(working.dice_row(each, labelled=False), label=attempt.name) for each in readings)
        margin = number - total if under else total - number
        placings.append(everyone.Placing(attempt.seat, margin, words, tallies(attempt, readings), rows))
    shared_target = targets.pop() if len(targets) == 1 else None
    needed = f"Needed {spell_target(shared_target)}" if shared_target else ""
    yield from everyone.ranked(table, placings, needed)
    return dice
