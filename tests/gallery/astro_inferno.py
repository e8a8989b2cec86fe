from functools import partial

from tests.gallery import EXAMPLE_TABLE, Shot

TROUBLES = 'troubles = ["The hull gives way", "The lights fail"]\ntriggered = ["Two more arrive"]\n'
shot = partial(Shot, table=TROUBLES + EXAMPLE_TABLE)
VERSE = "# 2 ROLL 1 1 ROLL"
ACTED = f"{VERSE} ROLL ROLL ROLL ROLL"

SCREENS = {
    "Who acts": shot(""),
    "The goal": shot("1"),
    "An action": shot("1 1 2 GIVE 1"),
    "Success": shot("1 1 5 ROLL", [4]),
    "Spending": shot("1 1 5 ROLL PUSH", [4]),
    "Spent": shot("1 1 5 ROLL PUSH 1", [4]),
    "Perfect": shot("1 3 9 9 ROLL", [1]),
    "Failure": shot("1 1 9 ROLL", [18]),
    "A botch": shot("1 1 9 ROLL", [20]),
    "The menu": shot("#"),
    "A defense": shot("# 1 2 1 0 ROLL", [8]),
    "A botched defense": shot("# 1 2 1 0 ROLL", [20]),
    "A new verse": shot("# 2"),
    "Its end trouble": shot("# 2 ROLL"),
    "Told openly": shot("# 2 ROLL 1 1"),
    "Told by a hint": shot("# 2 ROLL 2 1"),
    "The verse begins": shot(VERSE),
    "Surprised": shot(f"{VERSE} # 5 2 1 0 ROLL", [15]),
    "The next to act": shot(f"{VERSE} ROLL 1 5 ROLL", [4]),
    "An extra action": shot(f"{VERSE} ROLL 1 5 ROLL PUSH 1", [4]),
    "Home in a verse": shot(f"{VERSE} ROLL 1 5 ROLL *", [4]),
    "A second check": shot(f"{VERSE} ROLL 1 5 ROLL 1", [4]),
    "A failure in a fight": shot(f"{VERSE} ROLL ROLL", [18]),
    "A botch in a fight": shot(f"{VERSE} ROLL ROLL", [20]),
    "The trouble's words": shot(f"{VERSE} ROLL ROLL PUSH", [18]),
    "They are printed": shot(f"{VERSE} ROLL ROLL PUSH 1 ROLL", [18]),
    "All have acted": shot(ACTED, [9, 9]),
    "Who is left to defend": shot(f"{ACTED} ROLL 1 ROLL ROLL", [9, 9, 3]),
    "The last defense": shot(f"{ACTED} ROLL 1 ROLL ROLL 2 ROLL", [9, 9, 3, 14]),
    "Spending later": shot(f"{VERSE} 1 1 5 ROLL # 4 1", [4]),
    "Nothing to spend": shot("# 4 1 ROLL"),
    "Still running": shot(f"{VERSE} # 2"),
    "Ending it early": shot(f"{VERSE} # 3"),
    "Resolving": shot(f"{VERSE} # 3 PUSH"),
    "Resolved": shot(f"{VERSE} # 3 PUSH 3"),
    "A later trouble": shot("# 6"),
    "Foretold": shot("# 6 3 2 2 ROLL"),
    "Ending the fight": shot("# 6 3 2 2 ROLL # 7"),
    "No verse": shot("# 3"),
    "Everyone fails": shot("PUSH ROLL ROLL ROLL ROLL", [18, 20]),
    "Everyone defends": shot("# 1 PUSH ROLL ROLL ROLL ROLL", [3, 14]),
}
