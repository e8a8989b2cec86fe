"""Storypath as the box offers it."""

from rules.game import Action, Game, Menu, card
from rules.npcs import SEAT_NPC
from rules.storypath import actions, drawbacks, results, settings

_CARDS = (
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
        "Race: the lower total is the Difficulty, and the higher wins. No success earns a Consolation.",
        "Mixed: roll the smaller pool once and pay both Difficulties, or pick one.",
        "A task's Enhancement pays only for that task and its Complications.",
    ),
)
_MENU = (
    Action("clash", "Clash", actions.clash),
    Action("race", "Race", actions.race),
    Action("mixed", "Mixed", actions.mixed),
    Action("drawbacks", "Drawbacks", drawbacks.drop),
    Action("target", "Target", settings.set_target),
    Action("tens", "Tens", settings.set_tens),
    SEAT_NPC,
)

GAME = Game(
    home=Action("challenge", "Challenge", actions.challenge),
    menu=Menu("Storypath", _MENU),
    highlights={results.BEST: results.BEST},
    cards=_CARDS,
    sheet=lambda table, sheet: (*settings.on_sheet(sheet), *drawbacks.on_sheet(table, sheet)),
    groups=(settings.OWN, drawbacks.WAITING),
)
