"""The target number, what 10s do, and what a character has of their own."""

from collections.abc import Sequence

from rules.seating import seat_names
from rules.steps import Pick, Procedure, Ready, announce
from rules.storypath import ledger
from rules.storypath.wording.drawbacks import effect
from rules.table import Sheet, Table
from rules.words import Banner, Lines, Row, Text

TENS = Pick("tens", "What does a 10 do?", ("Adds a die", "Counts double (Ultra)"))


def target_ready(seats: Sequence[int]) -> Ready:
    return Ready("Target", confirm="Set it" if seats else "For all")


def target_set(table: Table, target: int, seats: list[int]) -> Procedure[None]:
    who = Text(f"for {seat_names(table, seats) or 'everyone'}")
    return announce("target", (Banner(f"TARGET {target}"), who), target=target, seats=seats)


def tens_set(ultra: bool) -> Procedure[None]:
    lines = (Banner("10s DOUBLE"), Text("Each 10 is two successes."))
    return announce(
        "tens", lines if ultra else (Banner("10s AGAIN"), Text("Each 10 adds a die.")), ultra=ultra
    )


def sheet(table: Table, sheet: Sheet) -> Lines:
    target = (Row("Target", str(own)),) if (own := sheet.get(*ledger.OWN_TARGET)) else ()
    waiting = (each for each in ledger.drawbacks(table) if each.owner == sheet.holder)
    return (*target, *(Text(f"Drawback to come:  {effect(each)}") for each in waiting))
