"""Storypath as the box offers it."""

from rules.game import Action, Game, Menu
from rules.npcs import SEAT_NPC
from rules.storypath import actions, ledger
from rules.storypath.wording import cards, results, settings

GAME = Game(
    home=Action("challenge", "Challenge", actions.challenge),
    menu=Menu(
        "Storypath",
        (
            Action("clash", "Clash", actions.clash),
            Action("race", "Race", actions.race),
            Action("mixed", "Mixed", actions.mixed),
            Action("drawbacks", "Drawbacks", actions.drop_drawback),
            Action("target", "Target", actions.set_target),
            Action("tens", "Tens", actions.set_tens),
            SEAT_NPC,
        ),
    ),
    highlights={results.BEST: results.BEST},
    cards=cards.CARDS,
    sheet=settings.sheet,
    groups=(ledger.OWN,),
)
