import gc
import random
from itertools import combinations, permutations

import pytest

from hw.keys import BUTTONS, Key
from tests.hw.panel_rig import PINS, Rig

PAD = [key for key in Key if key not in BUTTONS]
ONE_OF_EACH = [Key.ROLL, Key.D5]


def at_column_read(rig, actions):
    """Run `actions[n]` just before the nth read of a column, and give the list that counts the reads."""
    reads = []
    for number in PINS.columns:
        pin = rig.wires.factory.pin(number)

        def read(original=pin._get_state):
            actions.get(len(reads), lambda: None)()
            reads.append(rig.now)
            return original()

        pin._get_state = read
    return reads


@pytest.mark.parametrize("key", Key)
def test_a_key_counts_at_its_first_contact_and_the_panel_then_rests(key):
    rig = Rig()
    gc.collect()
    rig.wait(1)
    rig.tap(key)
    assert (rig.keys, rig.times, rig.stuck, rig.due) == ([key], [1], [], None)
    assert not rig.row_driven_high


@pytest.mark.parametrize("key", Key)
def test_bursts_of_edges_on_press_and_release_give_one_press_each(key):
    rig, chance = Rig(), random.Random(key.value)
    for presses in range(1, 6):
        for _ in range(chance.randrange(12)):
            rig.down(key, chance.uniform(0, 0.003))
            rig.up(key, chance.uniform(0, 0.003))
        rig.down(key, 0.05)
        for _ in range(chance.randrange(12)):
            rig.up(key, chance.uniform(0, 0.003))
            rig.down(key, chance.uniform(0, 0.003))
        rig.up(key, 0.04)
        assert rig.keys == [key] * presses


@pytest.mark.parametrize("key", ONE_OF_EACH)
def test_a_long_bounce_that_every_read_misses_is_still_one_press(key):
    rig = Rig()
    rig.down(key, 0.05)
    for _ in range(10):
        rig.wires.down(key)
        rig.up(key, 0.005)
    rig.tap(key)
    assert rig.keys == [key]


@pytest.mark.parametrize("key", ONE_OF_EACH)
def test_a_lost_release_leaves_no_stuck_key(key):
    rig = Rig()
    rig.down(key, 0.05)
    rig.wires.up(key)
    rig.woken = False
    rig.wait(0.05)
    assert rig.due is None
    rig.tap(key)
    assert (rig.keys, rig.stuck) == ([key, key], [])


@pytest.mark.parametrize("key", BUTTONS)
def test_a_button_tap_that_is_over_before_the_step_counts(key):
    rig = Rig()
    rig.wires.down(key)
    rig.now += 0.02
    rig.up(key, 1)
    assert (rig.keys, rig.due) == ([key], None)


@pytest.mark.parametrize("key", [*BUTTONS, Key.D5])
def test_spikes_of_noise_press_nothing(key):
    rig = Rig()
    for _ in range(50):
        rig.wires.down(key)
        rig.now += 0.0001
        rig.up(key, 0.01)
    assert (rig.keys, rig.due) == ([], None)
    rig.tap(key)
    assert rig.keys == [key]


@pytest.mark.parametrize("key", BUTTONS)
def test_a_release_that_is_reported_late_is_not_a_second_tap(key):
    rig = Rig()
    rig.down(key, 0.05)
    pin = rig.wires.factory.pin(getattr(PINS, key.lower()))
    pin.edges = "falling"
    rig.up(key, 0.1)
    pin._call_when_changed()
    rig.wait(0.1)
    assert rig.keys == [key]


@pytest.mark.parametrize("key", PAD)
def test_a_key_released_at_each_read_of_a_scan_gives_that_key_or_none(key):
    outcomes = set()
    for read in range(16):
        rig = Rig()
        at_column_read(rig, {read: lambda rig=rig: rig.wires.up(key)})
        rig.down(key, 1)
        assert rig.due is None
        assert not rig.row_driven_high
        outcomes.add(tuple(rig.keys))
    assert outcomes == {(), (key,)}


def test_a_key_that_bounces_open_for_a_whole_scan_is_found_by_the_next():
    rig = Rig()
    at_column_read(rig, {3: lambda: rig.wires.up(Key.D5), 14: lambda: rig.wires.down(Key.D5)})
    rig.down(Key.D5, 0.02)
    assert rig.keys == [Key.D5]


def test_rolling_from_any_key_to_any_other_loses_neither():
    rig = Rig()
    for first, second in permutations(Key, 2):
        rig.keys.clear()
        rig.down(first, 0.05)
        rig.down(second, 0.01)
        rig.up(first, 0.04)
        rig.up(second, 0.1)
        assert rig.keys == [first, second]


def test_three_keys_down_give_no_phantom():
    rig = Rig()
    for keys in combinations(PAD, 3):
        rig.keys.clear()
        for key in keys:
            rig.down(key, 0.05)
        assert rig.keys == list(keys[:2])
        for key in keys:
            rig.up(key, 0.05)
        assert rig.keys == list(keys)
    assert not rig.row_driven_high


@pytest.mark.parametrize("keys", list(permutations([Key.D1, Key.D4, Key.D5])))
def test_three_keys_that_move_in_the_middle_of_a_scan_give_no_phantom(keys):
    for pressed, released in combinations(range(30), 2):
        rig = Rig()
        rig.down(keys[0], 0.02)
        rig.down(keys[1], 0.02)
        actions = {
            pressed: lambda rig=rig: rig.wires.down(keys[2]),
            released: lambda rig=rig: [rig.wires.up(key) for key in keys[:2]],
        }
        at_column_read(rig, actions)
        rig.wait(0.06)
        assert rig.keys == list(keys)


@pytest.mark.parametrize("key", ONE_OF_EACH)
def test_a_held_key_is_reported_as_stuck_until_it_clears(key):
    rig = Rig()
    rig.down(key, 4.9)
    assert rig.stuck == []
    rig.wait(0.2)
    assert rig.stuck == [{key}]
    rig.down(Key.PUSH, 6)
    rig.up(key, 1)
    rig.up(Key.PUSH, 1)
    assert rig.stuck == [{key}, {key, Key.PUSH}, {Key.PUSH}, set()]
    assert (rig.keys, rig.due) == ([key, Key.PUSH], None)


@pytest.mark.parametrize("stuck", Key)
def test_a_key_down_at_the_start_is_no_press_and_all_the_others_work(stuck):
    rig = Rig(down_at_start=[stuck])
    rig.wait()
    assert rig.stuck == [{stuck}]
    others = [key for key in Key if key != stuck for _ in range(2)]
    for key in others:
        rig.tap(key)
    rig.up(stuck, 0.1)
    rig.tap(stuck)
    assert (rig.keys, rig.stuck) == ([*others, stuck], [{stuck}, set()])


def test_a_stuck_key_is_scanned_slowly():
    rig = Rig(down_at_start=[Key.D5])
    rig.wait()
    reads = at_column_read(rig, {})
    rig.wait(1)
    assert 20 <= len(set(reads)) <= 25


def test_two_stuck_keys_are_reported_and_give_no_phantom():
    rig = Rig(down_at_start=[Key.D1, Key.D2])
    for key in [*PAD[3:], Key.ROLL]:
        rig.tap(key)
    assert (rig.keys, rig.stuck) == ([Key.ROLL], [{Key.D1, Key.D2}])


def test_nothing_but_the_waking_happens_on_the_pin_library_s_thread():
    rig = Rig()
    rig.wait()
    rig.wires.down(Key.ROLL)
    assert (rig.woken, rig.keys) == (True, [])


def test_virtual_panels_share_nothing_and_keep_no_history():
    one, other = Rig(), Rig()
    one.tap(Key.D1)
    other.wait(1)
    assert not other.keys
    assert {len(pin.states) for pin in one.wires.factory.pins.values()} == {1}


def test_the_virtual_panel_notices_a_row_driven_high():
    rig = Rig()
    rig.wires.factory.pin(PINS.rows[2]).output_with_state(1)
    assert rig.row_driven_high


def test_a_button_works_while_several_keys_of_the_keypad_are_held():
    rig = Rig()
    for key in (Key.D1, Key.D2, Key.D4):
        rig.down(key, 0.1)
    rig.tap(Key.ROLL)
    assert rig.keys[-1] is Key.ROLL
