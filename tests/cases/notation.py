"""`python -m tests.cases.notation FILE` plays each `notation` as a saved roll, and names each that is wrong.

A line of the file also has the `dice` to throw, and the `total` that they must come to.
"""

import json
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_py.record.reader import FILE_NAME
from firmware_py.verify import verify_file
from tests.seat import Seat


def fault(case):
    """What is wrong with the box's play of a case, if anything."""
    with TemporaryDirectory() as folder:
        table = Path(folder) / "table.toml"
        table.write_text(f'game = "dice"\nrolls = {{ case = {json.dumps(case["notation"])} }}')
        with closing(Seat(Path(folder) / "data", case["dice"], table=table)) as box:
            if not box.press("1 1 ROLL").slip.endswith(f"\nTOTAL {case['total']}"):
                return box.slip
            if (faces := [face for entry in box.entries for face in entry.get("faces", ())]) != case["dice"]:
                return f"it threw {faces}"
            if box.box.frame().clipped:
                return "its result is clipped"
            return None if verify_file(box.data / FILE_NAME).sound else "its record does not verify"


if __name__ == "__main__":
    cases = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
    wrong = [(case, found) for case in cases if (found := fault(case))]
    for case, found in wrong:
        print(f"wrong: {json.dumps(case)}\n{found}")
    print(f"notation cases: {len(cases) - len(wrong)} passed, {len(wrong)} failed")
    sys.exit(bool(wrong) or not cases)
