"""The rule cards."""

from rules.game import card

CARDS = (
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
)
