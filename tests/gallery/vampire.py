from functools import partial

from tests.gallery import EXAMPLE_TABLE, Shot

shot = partial(Shot, table=EXAMPLE_TABLE)
ATTACK = "# 1 1 5 1 2 1 2 4 0"
BLOWS = [7, 9, 6, 2, 8, 6, 3, 4, 2]
MOST = "GIVE 3 0 5 9"

SCREENS = {
    "Who rolls": shot(""),
    "The pool": shot("1"),
    "A test": shot("1 7 2 3"),
    "A failure": shot("1 6 2 3 ROLL", [7, 3, 2, 3, 8, 4]),
    "Willpower": shot("1 6 2 3 ROLL PUSH 3", [7, 3, 2, 3, 8, 4]),
    "Three dice picked": shot("1 6 2 3 ROLL PUSH 3 3 2", [7, 3, 2, 3, 8, 4]),
    "A messy critical": shot("1 6 2 3 ROLL", [10, 7, 3, 2, 10, 4]),
    "A bestial failure": shot("1 3 3 3 ROLL", [1, 7, 3]),
    "The menu": shot("#"),
    "Who attacks": shot("# 1"),
    "The weapon": shot("# 1 1 5 1"),
    "Its damage": shot("# 1 1 5 1 2"),
    "Who defends": shot("# 1 1 5 1 2 1"),
    "A one-sided conflict": shot(ATTACK),
    "Its result": shot(f"{ATTACK} ROLL", BLOWS),
    "Who re-rolls": shot(f"{ATTACK} ROLL PUSH", BLOWS),
    "A one-sided tie": shot(f"{ATTACK} ROLL", [7, 9, 2, 2, 3, 6, 7, 4, 2]),
    "A messy blow": shot(f"{ATTACK} ROLL", [10, 9, 6, 2, 10, 6, 3, 4, 2]),
    "A two-sided tie": shot("# 2 1 2 1 2 1 2 2 0 0 2 ROLL", [6, 2, 7, 3]),
    "A contest": shot("# 3 1 5 1 2 4 0 ROLL", BLOWS),
    "Rouse: its dice": shot("# 4 1 2"),
    "Rouse: how many": shot("# 4 1 2 2"),
    "One check": shot("# 4 1 2 1 ROLL", [7]),
    "Three checks": shot("# 4 1 2 2 3 ROLL", [2, 7, 4, 1, 5, 5]),
    "Frenzy": shot("# 4 1 5 1 ROLL", [3]),
    "The turn's menu": shot("# 5"),
    "A new turn": shot("# 5 1"),
    "Its party": shot("# 5 1 1 3"),
    "The turn begins": shot("# 5 1 ROLL"),
    "Who is left": shot("# 5 1 ROLL # 5 2 1 ROLL # 5 2"),
    "An automatic action": shot("# 5 1 ROLL # 5 2 1"),
    "It is noted": shot("# 5 1 ROLL # 5 2 1 ROLL"),
    "Defending again": shot(f"# 5 1 1 2 3 ROLL {ATTACK} ROLL # 1 3 4 0 0 1 2 4 0", BLOWS),
    "The conflict ends": shot("# 5 1 ROLL # 5 3"),
    "Damage: its kind": shot("# 6 2"),
    "Damage: how much": shot("# 6 2 1 5"),
    "It is marked": shot("# 6 2 1 5 ROLL"),
    "The ledger's menu": shot("# 7"),
    "Healing": shot("# 6 2 1 5 ROLL # 7 1 2 6"),
    "A sheet": shot("# 7 1 2 7 3 2 ROLL # 7 2 2 5 4 1 ROLL # 7 3 2"),
    "Setting Hunger": shot("# 7 4 2 3"),
    "Thirty dice": shot(f"1 {MOST} ROLL", [*range(1, 11)] * 3),
    "The largest conflict": shot(f"# 2 1 {MOST} 1 2 {MOST} 2 ROLL", [10] * 30 + [1] * 30),
    "The largest tracker": shot("# 7 2 2 2 0 1 0 1 0 ROLL # 6 2 3 9 9 ROLL"),
    "A test's damage": shot("1 4 0 1 ROLL GIVE 2 2 1", [6, 7, 8, 2]),
    "The next round": shot(f"{ATTACK} ROLL ROLL", BLOWS),
    "Everyone's pools": shot("PUSH ROLL"),
    "Everyone's test": shot("PUSH ROLL 3 2 2 ROLL", [6, 2, 3, 7, 8]),
}
