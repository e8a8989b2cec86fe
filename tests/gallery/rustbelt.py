from tests.gallery import EXAMPLE_TABLE, Shot
from tests.wander import CROWDED_TABLE

FOREMAN = "# 8 5 1 3 ROLL"
CHECK = "1 2 2 1 5 ROLL"
ALLIES = "1 2 0 PUSH 2 1 0 3 0"
CROWBAR = f"{FOREMAN} # 1 2 1 1 3 1 0"
THREE = f"{FOREMAN} # 2 1 2 0 2 1 0 3 1 0"
TIE = "# 1 1 5 0 2 5 0 ROLL"
TEN_SIDES = " ".join(f"{seat} 0 9" for seat in "1234567890")
BURDENED = "# 5 4 1 2 2 0 ROLL # 8 1 1 4 1 2 ROLL"
INFLUENCE = "# 5 1 1 2 0 2 7 0"
EFFECTS = "# 6 5 1 2 1 ROLL # 6 5 2 1 4 ROLL"
RUNAWAY = "# 7 4 1 8 0 3 0 0 5 0 6"


def named(keys, *dice):
    return Shot(keys, dice, EXAMPLE_TABLE)


SCREENS = {
    "Home": named(FOREMAN + " *"),
    "Attributes by name": named("1"),
    "A check": named("1 2 2 1 5"),
    "Give or Push": named(CHECK, 3, 6, 2),
    "The grounds": named(f"{CHECK} 6", 3, 6, 2),
    "Goal won": named(f"{CHECK} PUSH", 3, 6, 2),
    "Taking the Price": named(f"{CHECK} PUSH GIVE", 3, 6, 2),
    "The Price, taken": named(f"{CHECK} PUSH GIVE 1", 3, 6, 2),
    "Goal lost": named(f"{CHECK} GIVE", 3, 6, 2),
    "The same check again": named(f"{CHECK} 1", 9, 6, 2),
    "A reminder": named(f"{BURDENED} 1 2 2"),
    "Home, with no table file": Shot(""),
    "An attribute by number": Shot("1"),
    "A Performance alone": Shot("1 7 0 0 0 ROLL", [4]),
    "A digit too many": Shot("1 1 0 0 1 5 ROLL"),
    "Adding an ally": named("1 2 0 PUSH"),
    "An ally, added late": named("1 2 0 2 0 PUSH 2 1 0"),
    "Allies, ready": named(ALLIES),
    "Allies, short": named(f"{ALLIES} ROLL", 4, 6),
    "Allies, who paid": named(f"{ALLIES} ROLL PUSH", 4, 6),
    "Splitting by hand": named(f"{ALLIES} ROLL PUSH PUSH", 4, 6),
    "Split evenly": named(f"{ALLIES} ROLL PUSH ROLL", 4, 6),
    "The menu": named("#"),
    "A conflict": named("# 1"),
    "The second side": named("# 1 2 1 1"),
    "Two sides": named(CROWBAR),
    "Behind": named(f"{CROWBAR} ROLL", 1, 7, 8),
    "Pushing back": named(f"{CROWBAR} ROLL PUSH", 1, 7, 8),
    "A bid": named(f"{CROWBAR} ROLL PUSH PUSH", 1, 7, 8),
    "A bid, typed": named(f"{CROWBAR} ROLL PUSH PUSH 7", 1, 7, 8),
    "Won by a bid": named(f"{CROWBAR} ROLL PUSH PUSH 7 ROLL 4 ROLL", 1, 7, 8),
    "Tied dice": Shot(TIE, [7, 7]),
    "Tied bids": Shot(f"{TIE} PUSH 3 ROLL 3 ROLL", [7, 7]),
    "The second round": Shot(f"{TIE} PUSH 3 ROLL 3 ROLL PUSH", [7, 7]),
    "Backed down": Shot(f"{TIE} GIVE", [7, 7]),
    "Three sides": named(THREE),
    "A circular Price": named(f"{THREE} ROLL PUSH", 10, 1, 7),
    "Three Goals won": named(f"{THREE} ROLL PUSH PUSH", 10, 1, 7),
    "Rematch": named(f"{THREE} ROLL GIVE GIVE {CROWBAR} ROLL GIVE # 3", 10, 1, 7, 1, 7, 8),
    "Interference": named("# 4"),
    "The interferer's aim": named("# 4 1"),
    "Interference, ready": named("# 4 1 2 1 2 0 2 1 0 1 5"),
    "The Influence menu": named("# 5"),
    "Influence, tried before": named(f"{INFLUENCE} ROLL GIVE {INFLUENCE}", 1, 9),
    "Extra points": named(f"{INFLUENCE} ROLL GIVE 3", 9, 2),
    "Influence won": named(f"{INFLUENCE} ROLL GIVE 3 ROLL", 9, 2),
    "Which Influence": named(f"{BURDENED} # 5 2"),
    "Defying it": named(f"{BURDENED} # 5 2 1 2 0 ROLL", 5),
    "Defied": named(f"{BURDENED} # 5 2 1 2 0 ROLL PUSH", 5),
    "Influence by hand": named("# 5 4 1 2 2 0"),
    "The Effects menu": named("# 6"),
    "Packaging": named("# 6 1 1 2 0"),
    "An Effect kept": named("# 6 1 1 2 0 2 1 ROLL PUSH", 8),
    "An obstacle": Shot("# 6 2 0 6 0", [7]),
    "An obstacle kept": Shot("# 6 2 0 6 0 ROLL 4 ROLL", [7]),
    "Which Effect": named(f"{EFFECTS} # 6 3"),
    "Meeting it": named(f"{EFFECTS} # 6 3 1 2 1 0"),
    "An Effect by hand": named(EFFECTS),
    "The Rust's stance": named("# 7"),
    "The down-payment": named("# 7 4 1 8 0 3 0"),
    "Magic, ready": named(RUNAWAY),
    "The Rust helps": named(f"{RUNAWAY} ROLL", 3, 9),
    "The Rust hinders": named("# 7 3 1 8 0 1 5 0 0 0 4 ROLL", 3, 6),
    "The Rust runs away": named(f"{RUNAWAY} ROLL PUSH", 3, 9),
    "Control lost": named(f"{RUNAWAY} ROLL PUSH GIVE", 3, 9),
    "Harm and sheets": named("# 8"),
    "Who takes harm": named(f"{CHECK} PUSH # 8 1", 3, 6, 2),
    "Which kind": named("# 8 1 1"),
    "Booking a Price": named(f"{CHECK} PUSH # 8 1 1 1", 3, 6, 2),
    "Booking damage": named(f"{CHECK} PUSH # 8 1 1 1 1 0", 3, 6, 2),
    "A grave Injury": named(f"{CHECK} PUSH # 8 1 1 4 3 1 ROLL", 3, 6, 2),
    "Recovering": named(f"{BURDENED} # 8 2 1 4 5"),
    "A sheet": named(f"{BURDENED} {CHECK} PUSH # 8 3 1", 3, 6, 2),
    "A sheet, printed": named("# 8 3 1 ROLL"),
    "A new scene": named(f"{FOREMAN} # 8 4"),
    "Psyche": named("# 8 6 1"),
    "A Psyche score": named("# 8 6 1 1 1 2"),
    "Price paid": named("# 8 7 1 4 0"),
    "The Rust level": named("# 8 8 4"),
    "The largest check": Shot("0 GIVE 8 8 9 9 9 ROLL", [10] * 10),
    "Ten sides": Shot(f"# 2 {TEN_SIDES}"),
    "The largest bids": Shot(f"{TIE} PUSH 9 9 9 ROLL 9 9 9 ROLL PUSH 9 9 9 ROLL 9 9 8 ROLL", [7, 7]),
    "Long names": Shot("", table=CROWDED_TABLE),
    "Every attribute": Shot("4", table=CROWDED_TABLE),
    "A long name": Shot("2 2 0 9 9 ROLL", [1], CROWDED_TABLE),
    "A Cyrillic name": Shot("5 2 0 9 9 ROLL", [1], CROWDED_TABLE),
}
