from tests.gallery import EXAMPLE_TABLE, Shot

CHECK = "1 7 2 1 5 ROLL"
EVENING = "1 2 0 1 5 ROLL PUSH GIVE 2 # 8 2 1 2 2 ROLL # 1 1 1 0 2 1 0 ROLL GIVE 2 1 0 2 0 ROLL GIVE"
SIXTEEN_ROLLS = 'game = "dice"\n[rolls]\n' + "\n".join(f'"Attack {n}" = "d20+{n}"' for n in range(1, 17))

SCREENS = {
    "The box's menu": Shot("# 0"),
    "Rule cards": Shot("# 0 4"),
    "Games": Shot("# 0 5"),
    "Cutting the dice": Shot("# 0 1 4 7 1 1"),
    "Who rolls real dice": Shot("# 0 3 1", table=EXAMPLE_TABLE),
    "Typing real dice": Shot(f"# 0 3 1 ROLL {CHECK} 3"),
    "Real dice, typed": Shot(f"# 0 3 1 ROLL {CHECK} 3 0 7"),
    "A digit too many": Shot("1 1 0 0 1 5"),
    "What the box understood": Shot("1 1 0 0 1 5 ROLL"),
    "An unusual number": Shot("1 2 1 5 ROLL"),
    "Two readings": Shot("1 1 1 5 ROLL", table=SIXTEEN_ROLLS),
    "Someone else": Shot("GIVE 0 1 * GIVE", table=EXAMPLE_TABLE),
    "Three of a kind": Shot("# 8 5 1 PUSH PUSH", table=EXAMPLE_TABLE),
    "A choice asked again": Shot(f"{CHECK} PUSH *", [3, 6, 2]),
    "Putting right": Shot(f"{CHECK} # 9", [3, 6, 2]),
    "Which number": Shot(f"{CHECK} # 9 1", [3, 6, 2]),
    "A correction": Shot(f"{CHECK} # 9 1 2", [3, 6, 2]),
    "A forgotten die": Shot(f"{CHECK} # 9 1 3 3", [3, 6, 2]),
    "The evening's plays": Shot(f"{EVENING} # 9 7", [3, 9, 2, 8], table=EXAMPLE_TABLE),
    "An earlier roll": Shot(f"{EVENING} # 9 7 4", [3, 9, 2, 8], table=EXAMPLE_TABLE),
    "Voiding": Shot(f"{EVENING} # 9 7 4 3", [3, 9, 2, 8], table=EXAMPLE_TABLE),
    "Its Price, taken again": Shot(f"{EVENING} # 9 7 4 2 1", [3, 9, 2, 8], table=EXAMPLE_TABLE),
    "Ending the evening": Shot("# 0 6"),
    "The evening is over": Shot("# 0 6 PUSH"),
    "Powering off": Shot("# 0 8"),
    "A bad table file": Shot("", table='[[character]]\nname = "Kitt"\nsaet = 1'),
    "No paper": Shot(CHECK, [3, 6, 2], alert="No paper: 2 waiting"),
    "A stuck key": Shot("#", alert="Key 5 is stuck"),
}
