import pytest

from firmware_py.navigation.navigator import Navigator
from firmware_py.record.reader import CardFault
from firmware_py.runner import voids
from tests import card_faults


@pytest.mark.parametrize("scene", card_faults.SCENES)
def test_no_failed_read_write_or_sync_spoils_a_record_or_a_sheet(tmp_path, scene):
    assert card_faults.sweep(tmp_path, scene, quick=True) >= 2


def test_the_sweep_notices_a_fault_that_becomes_a_void(tmp_path, monkeypatch):
    def careless(navigator, key):
        try:
            return press(navigator, key)
        except CardFault:
            journal = navigator.campaign.journal
            return voids.void(journal, journal.snapshot.history.open_play, "The card failed.")

    press = Navigator.press
    monkeypatch.setattr(Navigator, "press", careless)
    with pytest.raises(AssertionError, match="is not"):
        card_faults.sweep(tmp_path, "a Push", quick=True)
