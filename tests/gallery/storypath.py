from functools import partial

from tests.gallery import EXAMPLE_TABLE, Shot

shot = partial(Shot, table=EXAMPLE_TABLE)
FOUR = [8, 3, 9, 2]
HELPERS = " ".join(f"PUSH {seat} 9" for seat in "234567890")

SCREENS = {
    "Who rolls": shot(""),
    "The pool": shot("1"),
    "Its Enhancement": shot("1 4 1"),
    "Ready to roll": shot("1 4 1 2"),
    "Who helps": shot("1 4 1 2 PUSH"),
    "A helper's pool": shot("1 4 1 2 PUSH 2"),
    "A Complication": shot("1 4 1 2 GIVE 3 GIVE"),
    "All of it": shot("1 4 1 2 PUSH 2 3 GIVE 3 GIVE 1"),
    "Success": shot("1 4 1 2 ROLL", [10, 3, 9, 2, 5]),
    "Buying off": shot("1 4 3 2 GIVE 2 GIVE 1 GIVE 2 ROLL", FOUR),
    "All that can be": shot("1 4 3 2 GIVE 2 GIVE 1 GIVE 2 ROLL 1 2", FOUR),
    "Success, but": shot("1 4 3 2 GIVE 2 GIVE 1 GIVE 2 ROLL 1 2 ROLL", FOUR),
    "A botch": shot("1 4 1 2 ROLL", [1, 3, 7, 2]),
    "A drawback's kind": shot("1 4 1 PUSH"),
    "Its level": shot("1 4 1 PUSH 3"),
    "A drawback comes up": shot("1 4 1 PUSH 2 2 1 ROLL 1 ROLL", FOUR),
    "The menu": shot("#"),
    "Dropping a drawback": shot("1 4 1 PUSH 3 2 1 ROLL # 4", FOUR),
    "Dropped": shot("1 4 1 PUSH 3 2 1 ROLL # 4 1", FOUR),
    "Who defends": shot("# 1 1 4 1"),
    "A clash": shot("# 1 1 4 1 2 3 0"),
    "Its result": shot("# 1 1 4 1 2 3 0 ROLL", [*FOUR, 9, 4, 4]),
    "A race": shot("# 2 1 4 1 2 3 0"),
    "Its winner": shot("# 2 1 4 1 2 3 0 ROLL", [*FOUR, 9, 4, 4]),
    "No success in a race": shot("# 2 1 2 0 2 2 0 ROLL", [3, 5, 2, 7]),
    "A mixed action": shot("# 3 1 6 0"),
    "Both tasks": shot("# 3 1 6 0 2 4 1 3"),
    "Enough for one": shot("# 3 1 6 0 2 4 1 3 ROLL", FOUR),
    "One task": shot("# 3 1 6 0 2 4 1 3 ROLL 2", FOUR),
    "A task's Complication": shot("# 3 1 4 3 1 4 0 1 GIVE 2"),
    "One on each task": shot("# 3 1 4 3 1 4 0 1 GIVE 2 1 GIVE 1 2"),
    "Spare Enhancement pays": shot("# 3 1 4 3 1 4 0 1 GIVE 2 1 GIVE 1 2 ROLL", FOUR),
    "One is suffered": shot("# 3 1 4 3 1 4 0 1 GIVE 2 1 GIVE 3 2 ROLL 1 ROLL", FOUR),
    "The target": shot("# 5"),
    "For whom": shot("# 5 7"),
    "The target is set": shot("# 5 7 2 ROLL"),
    "Tens": shot("# 6"),
    "Ultra": shot("# 6 2"),
    "The largest form": shot(f"1 GIVE 3 0 9 9 {HELPERS} {'GIVE 9 ' * 5}"),
    "Five to buy off": shot(f"1 9 9 1 {'GIVE 9 ' * 5} ROLL", [9] * 9),
    "The largest roll": shot("1 GIVE 3 0 9 9 ROLL", [10] * 12 + [*range(1, 7)] * 5),
    "A helper's part": shot("1 4 1 2 PUSH 2 3 ROLL", [*FOUR, 8, 9, 1]),
    "A clash with a helper": shot("# 1 1 5 PUSH 3 4 1 2 5 0"),
}
