"""How long the random tests run, and on which seeds. `make test` repeats itself, and `make soak` does not."""

import os

EFFORT = int(os.environ.get("ROLLBOX_EFFORT", 1))
SEED = int(os.environ.get("ROLLBOX_SEED", 0))
SEEDS = range(SEED, SEED + EFFORT)
