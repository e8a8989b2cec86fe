from tests.gallery import Shot

TABLE = """
rolls = { reaction = "2d6" }

[[character]]
name = "Kitt"
seat = 1
rolls = { attack = "1d20+5", stats = "4d6kh3", smite = "2d6ro<=2+d8+3", shoot = "5d10>=8!", fate = "4dF+2" }

[[character]]
name = "Zoë"
seat = 2
rolls = { spot = "d%", wild = "2d6!!kh1" }
"""
READING = """
[[character]]
name = "Kitt"
seat = 1
counters = { hp = "18/24", bullets = 6 }
rolls.spot = { dice = "d%", under = 45 }
rolls.move = { dice = "2d6+1", results = { "6-" = "Miss", "7-9" = "Weak hit", "10+" = "Strong hit" } }
"""
LARGEST = 'rolls = { "The longest name that a roll may have" = "40d100ro<=99kh39+9999" }'
LONG_LIST = "[rolls]\n" + "".join(f'"Wandering monster {level}" = "d20"\n' for level in range(1, 41))
REAL = "# 0 3 1 2 ROLL "

SCREENS = {
    "Who rolls": Shot("", table=TABLE),
    "Saved rolls": Shot("1", table=TABLE),
    "A saved roll, with a target": Shot("1 1 1 5", table=TABLE),
    "Its result": Shot("1 1 1 5 ROLL", [8], TABLE),
    "The same again": Shot("1 1 ROLL 1", [8], TABLE),
    "A dropped die": Shot("1 2 ROLL", [5, 1, 2, 6], TABLE),
    "Mixed and replaced dice": Shot("1 3 ROLL", [1, 4, 5, 7], TABLE),
    "A count, with an added die": Shot("1 4 ROLL", [8, 7, 10, 1, 3, 9], TABLE),
    "Fudge dice": Shot("1 5 ROLL", [1, 3, 5, 6], TABLE),
    "A die added into another": Shot("2 2 ROLL", [6, 3, 4], TABLE),
    "No odds": Shot("1 4 3", table=TABLE),
    "Plain dice: how many": Shot("1 PUSH", table=TABLE),
    "Which die": Shot("1 PUSH 2", table=TABLE),
    "A d10, or a d100": Shot("1 PUSH 2 1 0", table=TABLE),
    "Any size": Shot("1 PUSH 2 GIVE 3", table=TABLE),
    "A modifier": Shot("1 PUSH 2 2 0 5", table=TABLE),
    "Keeping": Shot("1 PUSH 2 2 0 5 PUSH GIVE", table=TABLE),
    "A target": Shot("1 PUSH 2 2 0 5 PUSH 1 1 5", table=TABLE),
    "Plain dice again": Shot("1 2 6 1 ROLL 1", [3, 4]),
    "The same, from the list": Shot("1 PUSH 2 6 1 ROLL 1", [3, 4], TABLE),
    "A correction": Shot("1 4 6 1 PUSH 3 ROLL # 9 1", [3, 4, 1, 5]),
    "A long list": Shot("1", table=LONG_LIST),
    "No saved rolls": Shot("1 PUSH"),
    "The largest plain roll": Shot("1 GIVE 4 0 1 0 0 GIVE 9 9 GIVE 3 9 9 9 9"),
    "The largest result": Shot("1 1 9 9 9 9 ROLL", [99] * 40 + [100] * 40, LARGEST),
    "Real percentile dice": Shot(REAL + "2 1 ROLL 7", table=TABLE),
    "A real die, rolled again": Shot(REAL + "1 3 ROLL 4 1", table=TABLE),
    "The menu": Shot("#", table=TABLE),
    "Plain dice in any game": Shot("# 0", table=TABLE),
    "Who bids": Shot("# 1", table=TABLE),
    "A bid": Shot("# 1 ROLL", table=TABLE),
    "The bids": Shot("# 1 1 2 0 ROLL 4 ROLL 1 2 ROLL 7 ROLL", table=TABLE),
    "A list of saved rolls": Shot("# 2 2 ROLL", table=TABLE),
    "A natural 20, with advantage": Shot("1 1 PUSH 1 5 ROLL", [3, 20], TABLE),
    "Rolling under": Shot("1 1 ROLL", [12], READING),
    "The odds of each result": Shot("1 2", table=READING),
    "A named result": Shot("1 2 ROLL", [3, 4], READING),
    "Another kind of die": Shot("1 2 6 1 GIVE 8 3"),
    "Harm": Shot("1 PUSH 2 6 ROLL GIVE 1", [3, 4], READING),
    "Turn order": Shot("PUSH ROLL PUSH 1 2 0 ROLL", [7, 15], TABLE),
}
