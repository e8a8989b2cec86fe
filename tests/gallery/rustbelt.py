from tests.gallery import EXAMPLE_TABLE, Shot
from tests.wander import CROWDED_TABLE

TEN_SIDES = " ".join(f"{seat} 0 9" for seat in "1234567890")
TIE = "# 1 1 5 0 2 5 0 ROLL"

SCREENS = {
    "Home": Shot("", table=EXAMPLE_TABLE),
    "Attributes by name": Shot("1", table=EXAMPLE_TABLE),
    "A check": Shot("1 2 2 1", table=EXAMPLE_TABLE),
    "Home, with no table file": Shot(""),
    "An attribute by number": Shot("1"),
    "Ready to roll": Shot("1 7 2 1 5"),
    "Give or Push": Shot("1 7 2 1 5 ROLL", [3, 6, 2]),
    "The grounds": Shot("1 7 2 1 5 ROLL 4", [3, 6, 2]),
    "Goal won": Shot("1 7 2 1 5 ROLL PUSH", [3, 6, 2]),
    "The largest check": Shot("0 0 9 9 9 ROLL", [10] * 10),
    "A Performance alone": Shot("1 7 0 0 0 ROLL", [4]),
    "An ally": Shot("1 2 2 PUSH", table=EXAMPLE_TABLE),
    "The menu": Shot("#"),
    "Two sides": Shot("# 1 1 7 2 2 5 0"),
    "Ten sides": Shot(f"# 2 {TEN_SIDES}"),
    "Deadlock": Shot(TIE, [7, 7]),
    "A bid": Shot(f"{TIE} PUSH", [7, 7]),
    "A bid, typed": Shot(f"{TIE} PUSH 7 3 1", [7, 7]),
    "The largest bids": Shot(f"{TIE} PUSH 9 9 9 ROLL 9 9 9 ROLL PUSH 9 9 9 ROLL 9 9 8 ROLL", [7, 7]),
    "Long names": Shot("", table=CROWDED_TABLE),
    "A long name": Shot("2 2 0 9 9 ROLL", [1], CROWDED_TABLE),
    "A Cyrillic name": Shot("5 2 0 9 9 ROLL", [1], CROWDED_TABLE),
}
