"""InfoWar as the box offers it."""

from rules.game import Action, Game, Menu
from rules.infowar import actions, ledger, wording
from rules.npcs import SEAT_NPC

GAME = Game(
    home=Action("action", "Action", actions.unopposed),
    menu=Menu("InfoWar", (Action("opposed", "Opposed", actions.opposed), SEAT_NPC)),
    cards=wording.CARDS,
    sheet=wording.sheet,
    groups=(ledger.TRAITS,),
    highlights={wording.BEST: wording.BEST},
)
