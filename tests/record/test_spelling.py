"""An entry is hashed by cutting up its stored bytes, which must come to what spelling it again would."""

import json

import pytest

from firmware_py.record.entry import as_stored, canonical, hash_of, is_sound, public, sealed

DECOYS = {"a": 1, "hash": "0" * 64, "private": {"a": 1}, "sealed": "x", "z": ',"private":,"sealed":'}


def entry_with(**fields):
    entry = sealed({"n": 1, "data": {}, "lines": [], "slip": 1, **fields}, "salt")
    return entry | {"hash": hash_of(entry)}


@pytest.mark.parametrize(
    "fields",
    [{}, {"move": "secret"}, {"move": DECOYS}, {"move": 1, "data": DECOYS}, {"move": 1, "z": DECOYS}],
)
@pytest.mark.parametrize("spell", [canonical, json.dumps])
def test_both_spellings_are_right_whatever_the_entry_holds(fields, spell):
    entry = entry_with(**fields)
    expected = entry, canonical(entry).encode(), canonical(public(entry)).encode()
    assert as_stored(spell(entry).encode()) == expected


def test_no_flipped_bit_passes():
    body = canonical(entry_with(move={"a": "b"})).encode()
    for at in range(8 * len(body)):
        flipped = bytearray(body)
        flipped[at // 8] ^= 1 << at % 8
        assert as_stored(bytes(flipped)) is None


@pytest.mark.parametrize("before", [b',"slip"', b',"sealed"', b',"hash"'])
def test_a_second_private_part_or_field_is_not_slipped_in(before):
    body = canonical(entry_with(move=1)).encode()
    for extra in (b',"private":{"move":2}', b',"lines":[1]'):
        stored = as_stored(body.replace(before, extra + before))
        assert stored is None or (is_sound(stored.entry) and stored.body == body)
