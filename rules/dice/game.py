"""The Dice game as the box offers it."""

from dataclasses import replace

from rules import fight
from rules.dice import actions, order, results, saved
from rules.dice.book import MOST_DICE
from rules.fight_menu import DROP_OUT, NO_ROLL, ending
from rules.game import Action, Game, Menu, card
from rules.npcs import SEAT_NPC
from rules.sheet_page import sheet_action

_CARDS = (
    card(
        "Rolling",
        "A saved roll: seat, its number, ROLL. Type the total to beat before ROLL to see the odds.",
        "Plain dice: seat, how many, which die, ROLL. If saved rolls are listed, PUSH first.",
        "Before ROLL, PUSH is advantage. Before the seat, it rolls for everyone.",
        "On a slip, [6] counts, (2) is dropped, 1> is replaced, and +4 came after the first dice.",
        "The same again: seat, ROLL to see it, and ROLL. Sealed bids: # 1, the seats, ROLL.",
    ),
    card(
        "Notation",
        'Save rolls in the table file:  rolls = { hit = "d20+5" }',
        f"2d6, d20, d%, d66 and 4dF are dice, up to {MOST_DICE} in a roll.",
        "+ and - add and take away. (2d6+6)*5 and 8d6/2 scale it all.",
        "kh3 keeps the highest 3, and kl1 the lowest. dh1 and dl1 drop them.",
        "! adds a die for each top face. !! adds it into that die.",
        "ro<=2 rolls a 1 or 2 again, once.",
        ">=8 counts dice of 8 or more, and <=8 of 8 or less.",
        "{1d8!!,1d6!!}kh keeps the best of unlike dice.",
    ),
    card(
        "Fights",
        "Seat the foes with # 3. Then PUSH, ROLL and a roll for everyone sets the order.",
        "An attack: seat, its number, the foe's seat, ROLL. On a hit, PUSH deals the damage.",
        "ROLL on a result goes on to the next to act. # GIVE shows everyone's hit points.",
        "# 4 is for joining, dropping out and ending the fight.",
    ),
)
_BIDS = Action("sealed bids", "Sealed bids", actions.sealed_bids, label="Bids")
_SEAT_NPC = replace(SEAT_NPC, label="Seat NPC")  # With its full title, the menu would take two screens.
_FIGHT = (
    Action("new fight", "New fight", order.start, label="Roll the order"),
    NO_ROLL,
    ending(),
    Action("join", "Join", order.join),
    DROP_OUT,
)

GAME = Game(
    home=Action("roll", "Dice", actions.roll),
    menu=Menu(
        "Dice",
        (_BIDS, sheet_action(saved.on_sheet), _SEAT_NPC, Menu("Fight", _FIGHT)),
    ),
    cards=_CARDS,
    # A character's own rolls come before the table's, which are no part of their sheet.
    sheet=lambda table, sheet: saved.on_sheet(table, sheet)[: len(sheet.values(saved.ROLLS))],
    corner=fight.corner,
    next_up=order.next_up,
    groups=(saved.ROLLS, fight.FIGHTS),
    highlights={results.HIGHEST: results.HIGHEST},
)
