"""The rule cards."""

from rules.dice.book import MOST_DICE
from rules.game import card

CARDS = (
    card(
        "Rolling",
        "A saved roll: seat, its number, ROLL. Type a target before ROLL to see the odds.",
        "Plain dice: seat, how many, which die, ROLL. If saved rolls are listed, PUSH first.",
        "The same again: seat, ROLL.",
        "On a slip, [6] counts, (2) is dropped, 1> is replaced, and +4 came after the first dice.",
        "Sealed bids: # 1, the seats, ROLL.",
    ),
    card(
        "Notation",
        'Save rolls in the table file:  rolls = { hit = "d20+5" }',
        f"2d6, d20, d% and 4dF are dice, up to {MOST_DICE} in a roll.",
        "+ and - add and take away.",
        "kh3 keeps the highest 3, and kl1 the lowest. dh1 and dl1 drop them.",
        "! adds a die for each top face. !! adds it into that die.",
        "ro<=2 rolls a 1 or 2 again, once.",
        ">=8 counts the dice that reach 8.",
    ),
)
