import pytest

from tests.printing.rig import Rig


@pytest.fixture
def build(tmp_path):
    rigs = []

    def build(profile="safe", **options):
        rigs.append(Rig(tmp_path / str(len(rigs)), profile, **options))
        return rigs[-1]

    yield build
    for rig in rigs:
        rig.spool.close()
        rig.store.close()
