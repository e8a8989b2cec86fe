"""Checks against a Challenge, by one side or by everyone at once."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules import everyone
from rules.rustbelt import coping, harm, ledger, offers, rollers
from rules.rustbelt.book.check import check, same_check
from rules.rustbelt.book.sides import Attempt, ranked
from rules.rustbelt.challenges import enter_challenge
from rules.rustbelt.fallout import fallout
from rules.rustbelt.rolling import roll_sides, roll_team
from rules.rustbelt.wording import chances, dialogue, results, sums
from rules.seating import again, enter_seat
from rules.steps import Branch, Button, Fact, Gist, Heading, Procedure, Ready, Show
from rules.table import Table
from rules.words import Text


def play_check(table: Table) -> Procedure[None]:
    """The home screen's roll. With a Challenge of 0 it gives only a Performance."""
    if party := (yield from everyone.party(table)):
        return (yield from _play_party_check(table, party))
    seat = yield from enter_seat(table, "Who rolls?", legend="# menu: conflicts, dice, sheets")
    sheet = table.sheet(seat)
    last_check = sheet.read(ledger.LAST_CHECK)  # A conflict since then does not replace these numbers.
    begun = yield from rollers.begin_roller(table, seat, "side", last_check)
    may_cope = begun.roller.attribute_name == coping.GRIZZLED
    if may_cope and (yield Branch("cope", Button.GIVE, ("Cope", "Use dice"))):
        follow_ups = yield from coping.cope(table, seat, Heading("Coping"))
        return (yield from offers.offer(follow_ups))
    roller = yield from rollers.finish_roller(begun, "side", last_check)
    team = yield from rollers.enter_allies(table, (roller,), "side")
    challenge, source = yield from enter_challenge(table, sheet, sheet.read(ledger.LAST_CHALLENGE), lowest=0)
    team = yield from rollers.enter_allies(table, team, "late", against=challenge)
    if challenge:
        ready = chances.ready_for_check("Check", team, challenge)
    else:
        ready = Ready("Check", notes=(Text("For a Performance alone"),))
    yield replace(ready, again=again(sheet, ledger.LAST_CHALLENGE) if len(team) == 1 else "")

    side = yield from roll_team(table, team)
    yield from sheet.write(ledger.LAST_CHECK, ledger.remembered(table, roller))
    yield from sheet.write(ledger.LAST_CHALLENGE, challenge)
    if challenge:
        attempt = Attempt(side, challenge)
        outcome = yield from check(attempt)
        follow_ups = []
        if not outcome.goal:  # The Danger is often harm.
            follow_ups.append(offers.Offered(offers.HARM, partial(harm.enter_harm, table, seat)))
            if may_cope:
                follow_ups.append(coping.after_failing(table, seat))
        words = results.lone(attempt, outcome, Text(source))
        yield from fallout(table, {side: outcome}, words, follow_ups=follow_ups)
    else:
        printed, shown = results.performance(side)
        yield Fact("performance", printed, {"seat": side.seat, "performance": side.performance})
        yield Show(shown)


def _play_party_check(table: Table, seats: Sequence[int]) -> Procedure[None]:
    teams = yield from rollers.enter_everyone(table, seats)
    attribute = teams[0][0].attribute_name  # They all roll the same attribute.
    challenge, source = yield from enter_challenge(table, table.own, 10, lowest=0)
    against = Text(f"Challenge {challenge}  {source}".strip() if challenge else "For Performances alone")
    yield Ready(everyone.TITLE, review=(against, *chances.listing(teams)), always=True)

    yield Heading(everyone.TITLE)
    sides = yield from roll_sides(table, teams)
    yield Gist(f"{everyone.TITLE}, {attribute}")
    if challenge:
        tallies = dialogue.challenges_met(*(Attempt(side, challenge) for side in sides))
        yield Fact("challenge", (against,), {"challenge": challenge}, tallies)
        outcomes = yield from same_check(sides, challenge)
        follow_ups = []
        if attribute == coping.GRIZZLED:
            follow_ups = [coping.after_failing(table, side.seat) for side in sides if not outcomes[side].goal]
        yield from fallout(table, outcomes, results.conflict(outcomes, rivals=False), follow_ups=follow_ups)
    else:
        yield Show(tuple(map(sums.dice_row, ranked(sides))))
