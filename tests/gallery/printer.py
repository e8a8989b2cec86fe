from hw.keys import Key
from tests.gallery import Shot

WAIT = "5 5 5 5 5 5 "  # The self-test refuses these keys, so they only pass the time.
KEYS = f"# 0 7 {WAIT * 2} 1 1 {' '.join(Key)} {WAIT * 6}"
TIMING = f"{KEYS} 0 {WAIT * 2} 1 {WAIT * 3}"
LONG_REPRINT = "1 7 2 0 1 ROLL " * 12 + "# 0 2 PUSH 1 ROLL"
DICE = [3, 6, 2] * 12

SCREENS = {
    "Reprinting a slip": Shot("1 7 2 0 1 ROLL # 0 2", DICE),
    "And all after it": Shot("1 7 2 0 1 ROLL # 0 2 PUSH 1", DICE),
    "A long reprint asks": Shot(LONG_REPRINT, DICE),
    "A long reprint begins": Shot(f"{LONG_REPRINT} PUSH", DICE),
    "Stopping it": Shot(f"{LONG_REPRINT} PUSH # 0 2", DICE),
    "Stopped": Shot(f"{LONG_REPRINT} PUSH # 0 2 PUSH", DICE),
    "Self-test: printing": Shot("# 0 7"),
    "Self-test: baud rate": Shot(f"# 0 7 {WAIT * 2}"),
    "Self-test: screen": Shot(f"# 0 7 {WAIT * 2} 1"),
    "Self-test: keys": Shot(f"# 0 7 {WAIT * 2} 1 1 1 2"),
    "Self-test: cutter": Shot(KEYS),
    "Self-test: profile": Shot(f"{KEYS} 0 {WAIT * 2}"),
    "Self-test: speed": Shot(TIMING),
    "Self-test: result": Shot(f"{TIMING} 1"),
    "Self-test: what is kept": Shot(f"{TIMING} 1 PUSH"),
    "Self-test: saved": Shot(f"{TIMING} 1 PUSH PUSH", alert="Saved. Pull the stick"),
    "Self-test: a fault": Shot(f"# 0 7 {WAIT * 2} 1 1 5 5 5 * PUSH"),
}
