"""What follows from each answer of the printer, whatever it said before."""

import pytest

from firmware_py.printing.states import Reaction, State, after
from hw.printer_profiles import Paper


@pytest.mark.parametrize("state", State)
def test_no_paper_always_stops_the_printing(state):
    assert after(state, Paper.OUT) == (State.EMPTY, Reaction.STOP)


@pytest.mark.parametrize("state", State)
def test_paper_brings_copies_only_after_a_silence_or_an_empty_roll(state):
    was_away = state in (State.MUTE, State.EMPTY, State.LOST)
    assert after(state, Paper.PRESENT) == (State.READY, Reaction.GO_BACK if was_away else Reaction.CONFIRM)


@pytest.mark.parametrize("state", [State.READY, State.UNCLEAR, State.EMPTY])
def test_slips_are_held_back_only_at_the_first_silence_of_a_printer_that_has_answered(state):
    assert after(state, Paper.SILENT) == (State.LOST, Reaction.HOLD)
    assert after(State.LOST, Paper.SILENT) == (State.LOST, Reaction.ASSUME)


def test_junk_from_a_good_printer_confirms_only_the_second_time():
    assert after(State.READY, Paper.UNKNOWN) == (State.UNCLEAR, Reaction.ASSUME)
    assert after(State.UNCLEAR, Paper.UNKNOWN) == (State.UNCLEAR, Reaction.CONFIRM)


@pytest.mark.parametrize("state", [State.EMPTY, State.LOST])
def test_even_junk_shows_that_a_printer_is_back(state):
    assert after(state, Paper.UNKNOWN) == (State.UNCLEAR, Reaction.GO_BACK)
