"""The file that is written over in place."""

import pytest

from firmware_py.state_files.in_place import InPlaceFile


@pytest.mark.parametrize("saves", [2, 3, 4])
def test_a_save_that_is_cut_short_leaves_the_one_before(tmp_path, saves):
    path = tmp_path / "marks"
    file = InPlaceFile(path)
    for count in range(1, saves + 1):
        assert file.save({"count": count})
    path.write_bytes(path.read_bytes().replace(b'"count": %d' % saves, b'"count": ?'))
    reopened = InPlaceFile(path)
    assert (reopened.load(), reopened.whole) == ({"count": saves - 1}, False)
