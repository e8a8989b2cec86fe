import pytest

from tests.stick.story import CHECK, TABLE


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def box(sit, stick):
    """A campaign in which Kitt has paid a Price, on a box with an empty stick in it."""
    return sit(table=TABLE, stick=stick).press(CHECK)
