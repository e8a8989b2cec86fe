import pytest

from firmware_py.record.reader import FILE_NAME
from tests import damage


def test_a_few_damaged_files_lose_nothing(tmp_path):
    seen = damage.soak(tmp_path, trials=12, seed=1)
    assert seen["mended"] >= 3
    assert sum(seen[each.__name__] for each in damage.DAMAGE) == 12


def test_the_check_notices_a_lost_sheet(tmp_path):
    card, _ = damage.played_cards(tmp_path)
    ends = damage.last_entries(card)
    expected, _ = damage.visit(tmp_path / "unplugged")
    for path in card.glob("record.*"):
        path.unlink()
    assert (card / "campaigns/2" / FILE_NAME).exists()
    with pytest.raises(AssertionError, match="a sheet has changed"):
        damage.check(card, expected, ends)
