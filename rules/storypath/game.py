"""Storypath as the box offers it."""

from rules.game import Action, Game, Menu, card
from rules.seating import SEAT_NPC, enter_seats, seat_list
from rules.steps import Field, Keep, Pick, Procedure, Ready, announce
from rules.storypath import actions, drawbacks
from rules.table import SEATS, Table
from rules.words import Banner, Text


def set_target(table: Table) -> Procedure[None]:
    target = yield Field("target", "Target", table.ledger.get("target", 8), (7, 8))
    seats = yield from enter_seats("Seat", SEATS, first_row=4)
    yield Ready("Target", notes=(Text("8, or 7 for Demigods and Gods. No seats: everyone.", small=True),))
    for seat in seats:
        yield from table.keep(seat, "target", target)
    if not seats:
        yield Keep("target", target)
        yield from table.forget("target")
    who = f"for seats {seat_list(seats)}" if seats else "for everyone"
    yield from announce("target", (Banner(f"TARGET {target}"), Text(who)), target=target, seats=seats)


def set_tens(table: Table) -> Procedure[None]:
    ultra = bool((yield Pick("tens", "Each 10", ("Adds a die", "Counts double: Ultra"))))
    yield Keep("ultra", ultra)
    yield from announce("tens", (Banner("10s DOUBLE" if ultra else "10s AGAIN"),), ultra=ultra)


GAME = Game(
    home=Action("challenge", "Challenge", actions.play_challenge),
    menu=Menu(
        "Storypath",
        (
            Action("clash", "Clash", actions.play_clash),
            Action("race", "Race", actions.play_race),
            Action("mixed", "Mixed", actions.play_mixed),
            Action("drawbacks", "Drawbacks", drawbacks.drop),
            Action("target", "Target", set_target),
            Action("tens", "Tens", set_tens),
            SEAT_NPC,
        ),
    ),
    cards=(
        card(
            "Challenges",
            "Each die at the target or over is a success, and each 10 adds a die.",
            "With one success or more, add Enhancement. Each helper gives up to 3.",
            "Pay the Difficulty to succeed, then buy off Complications or suffer them.",
            "Fail and you get a Consolation. No success and a 1 is a botch.",
        ),
        card(
            "Opposition",
            "Clash: the defender's total is the Difficulty, at least 1.",
            "Race: the lower total is the Difficulty, and the higher wins.",
            "Mixed: roll the smaller pool once and pay both Difficulties, or pick one.",
        ),
    ),
)
