"""The Dice game as the box offers it."""

from functools import partial

from rules.dice import actions, ledger
from rules.dice.forms.written import normalised
from rules.dice.wording import bids, results
from rules.dice.wording.cards import CARDS
from rules.game import Action, Game, Menu
from rules.groups import Texts
from rules.npcs import SEAT_NPC
from rules.sheet_page import sheet_action

_BIDS = Action("sealed bids", bids.TITLE, actions.sealed_bids)

GAME = Game(
    home=Action("roll", "Dice", partial(actions.roll, at_home=True)),
    menu=Menu("Dice", (_BIDS, sheet_action(actions.with_shared), SEAT_NPC)),
    cards=CARDS,
    sheet=actions.own_rolls,
    groups=(Texts(ledger.ROLLS, normalised),),
    highlights={results.HIGHEST: results.HIGHEST},
)
