from functools import partial

from tests.gallery import EXAMPLE_TABLE, Shot

shot = partial(Shot, table=EXAMPLE_TABLE)
TRAITS = '[[character]]\nname = "Kitt"\nseat = 1\ntraits = { Hacking = 2, Stealth = 1 }'
OPPOSED = "# 1 1 2 0 0 2 1 1 0"

SCREENS = {
    "Who rolls": shot(""),
    "The trait": shot("1"),
    "After Minus": shot("1 GIVE"),
    "The modifier": shot("1 2"),
    "The Difficulty": shot("1 2 GIVE 1"),
    "An action": shot("1 2 GIVE 1 1"),
    "Its result": shot("1 2 GIVE 1 1 ROLL", [1, 4, 5, 5]),
    "An extreme": shot("1 2 0 6"),
    "Real Fudge dice": shot("# 0 3 1 ROLL 1 2 0 1 ROLL GIVE PUSH"),
    "The menu": shot("#"),
    "Against whom": shot("# 1 1 2 0 0"),
    "An opposed action": shot(OPPOSED),
    "Its winner": shot(f"{OPPOSED} ROLL", [5, 4, 5, 2, 1, 3, 3, 6]),
    "A stand-off": shot(f"{OPPOSED} ROLL", [3] * 8),
    "A loser's critical": shot("# 1 1 3 0 3 2 0 0 GIVE 1 ROLL", [5, 3, 3, 3, 5, 5, 5, 3]),
    "Two criticals": shot(f"{OPPOSED} ROLL", [5, 5, 5, 3, 5, 5, 3, 3]),
    "The highest": shot("1 9 9 9 1 ROLL", [6] * 4),
    "The lowest": shot("# 1 1 GIVE 3 GIVE 9 9 2 9 9 GIVE 9 1 ROLL", [1] * 4 + [6] * 4),
    "Stored traits": Shot("1", table=TRAITS),
    "A sheet's lines": Shot("# GIVE 1", table=TRAITS),
    "Changing a level": Shot("# GIVE 1 1 3", table=TRAITS),
}
