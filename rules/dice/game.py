"""The Dice game as the box offers it."""

from rules.dice import actions
from rules.dice.forms.saved import ROLLS
from rules.dice.forms.written import normalised
from rules.dice.wording import bids
from rules.dice.wording.cards import CARDS
from rules.game import Action, Game, Menu
from rules.groups import Texts
from rules.npcs import SEAT_NPC

GAME = Game(
    home=Action("roll", "Dice", actions.any_roll),
    menu=Menu(
        "Dice",
        (
            Action("sealed bids", bids.TITLE, actions.sealed_bids),
            Action("saved rolls", "Saved rolls", actions.list_rolls, aside=True),
            SEAT_NPC,
        ),
    ),
    cards=CARDS,
    sheet=actions.sheet,
    groups=(Texts(ROLLS, normalised),),
)
