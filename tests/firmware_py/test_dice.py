import base64
import random
import re
from collections import Counter
from itertools import islice
from pathlib import Path

import pytest

from firmware_py.dice import scheme

MANUAL = (Path(__file__).parents[2] / "docs/play/dice.md").read_text(encoding="utf-8")

# Chi-squared's 0.1% and 99.9% points, for one degree of freedom fewer than the sides.
CHI_SQUARED = {6: (0.210, 20.515), 10: (1.152, 27.877), 20: (5.407, 43.820)}


@pytest.mark.parametrize("sides", CHI_SQUARED)
def test_a_million_faces_are_even_but_not_too_even(sides):
    rng, counts = random.Random(sides), Counter()
    for cut in ("", "7") * 25:
        for key in scheme.chain(rng.randbytes(scheme.KEY_BYTES))[1:]:
            counts.update(islice(scheme.faces(key, cut, sides), 10))
    assert counts.total() == 1_000_000
    assert sorted(counts) == list(range(1, sides + 1))
    fair = counts.total() / sides
    low, high = CHI_SQUARED[sides]
    assert low < sum((count - fair) ** 2 / fair for count in counts.values()) < high


def test_every_face_of_every_die_comes_from_equally_many_bytes():
    for sides in range(1, 257):
        assert Counter(scheme.sample(range(256), sides)) == dict.fromkeys(range(1, sides + 1), 256 // sides)


@pytest.mark.parametrize("sides", CHI_SQUARED)
def test_a_byte_has_no_effect_on_the_next_face(sides):
    alone = [list(scheme.sample([byte], sides)) for byte in range(256)]
    for first in range(256):
        for second in range(256):
            assert list(scheme.sample([first, second], sides)) == alone[first] + alone[second]


def test_the_manuals_vectors_are_true():
    listed = re.findall(r"^\| (\d) \| `(\w{32})` \| `(.+)` \|$", MANUAL, re.MULTILINE)
    keys = scheme.chain(bytes(range(16)), 3)
    assert listed == [(str(i), key.hex(), scheme.key_line(i, key)) for i, key in enumerate(keys)]
    throws = re.findall(r"^\| (\d) \| (?:`(\d+)`|none) \| d(\d+) \| (.+) \|$", MANUAL, re.MULTILINE)
    assert len(throws) == 4
    for position, cut, sides, faces in throws:
        shown = [int(face) for face in faces.split()]
        assert list(islice(scheme.faces(keys[int(position)], cut, int(sides)), len(shown))) == shown
    assert f"Key {scheme.CHAIN_LENGTH} comes from" in MANUAL


def spellings(key):
    paper = scheme.key_line(0, key).split()[1]
    words = (key.hex(), key.hex().upper(), paper, paper.lower(), str(int.from_bytes(key, "big")))
    lists = (str(list(key))[1:-1], ",".join(map(str, key)), repr(key)[2:-1])
    coded = (base64.b64encode(key)[:21], base64.urlsafe_b64encode(key)[:21], base64.b32encode(key)[:25])
    return (key, key[::-1], *coded, *(text.encode() for text in words + lists))


def test_nothing_on_the_card_predicts_a_roll(sit):
    secret = random.Random(1).randbytes(scheme.KEY_BYTES)
    seat = sit(entropy=lambda size: secret)
    seat.press("# 0 1 4 2 ROLL" + " 1 7 2 0 0 ROLL" * 20 + " 1 1 0 9 9 ROLL")
    assert seat.campaign.journal.reader.note("snapshot")

    def keys_on_the_card():
        card = b"".join(path.read_bytes() for path in seat.data.rglob("*") if path.is_file())
        return [
            i for i, key in enumerate(scheme.chain(secret)) if any(each in card for each in spellings(key))
        ]

    seat.rig.finish_printing()
    assert keys_on_the_card() == list(range(22))
    seat.restart(entropy=lambda size: bytes(size))
    assert keys_on_the_card() == list(range(22))
