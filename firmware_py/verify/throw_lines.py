"""Checking that the dice which a throw printed are the faces that it recorded."""

import re
from collections import deque

from firmware_py.record.entry import Entry
from firmware_py.verify.fields import field, number, printed, require

_DISAGREE = "its printed dice are not its faces"
_MARKS = "[]()+>"  # These say that a die counts, or was dropped, added or replaced.


def check_throw_lines(entry: Entry, proof: str) -> None:
    """Check that a throw's lines are each hand's label and dice, then `proof`, and nothing else."""
    texts = deque(text for text in printed(entry) if text)
    require(texts and texts.pop() == proof, f'its last printed line should be "{proof}"')
    # The die's name may follow its faces, on a line of its own if theirs is full.
    if entry["faces"] and texts:
        last = re.sub(f"(?:^ +| )d{entry['sides']}$", "", texts.pop())
        if last:
            texts.append(last)
    if entry["slip"] == entry["n"] and texts:
        texts.popleft()  # The throw starts a slip, so its first line is the heading.
    shown: list[str] = []
    for hand in field(entry["data"], "hands", list):
        _drop_label(texts, field(hand, "label", str))
        end = len(shown) + number(hand, "count", lowest=0)
        while texts and len(shown) < end:
            # Dice of a special kind have its name and a colon in front.
            shown += (word.strip(_MARKS) for word in texts.popleft().rpartition(":")[2].split())
        require(len(shown) == end, _DISAGREE)
    require(not texts and shown == [str(face) for face in entry["faces"]], _DISAGREE)


def _drop_label(texts: deque[str], label: str) -> None:
    """Take a hand's label off the front of the lines, if it is there.

    A label may look like dice, and may wrap at any letter. It is not printed if it only names their kind.
    """
    letters = "".join(label.split())
    matched = 0
    taken: list[str] = []
    while texts and matched < len(letters):
        line = "".join(texts[0].split())
        if not line or not letters.startswith(line, matched):
            break
        taken.append(texts.popleft())
        matched += len(line)
    if matched < len(letters):
        texts.extendleft(reversed(taken))
