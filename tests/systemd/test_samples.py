import re
import tomllib

from firmware_py.config.settings import Settings, SettingsStore
from tests.systemd import FOLDER, REPO

HARDWARE = FOLDER / "samples/hardware.toml"


def load_settings(file):
    store = SettingsStore(file)
    assert not store.complaints
    return store.settings


def uncommented(sample):
    return re.sub(r"^#(?=\S)", "", sample.read_text(), flags=re.MULTILINE)


def test_the_hardware_sample_loads_to_the_defaults():
    assert load_settings(HARDWARE) == Settings()


def test_the_values_that_it_shows_are_the_defaults_and_its_examples_load(tmp_path):
    file = tmp_path / "hardware.toml"
    file.write_text(re.sub(r".*# This is an example.\n", "", uncommented(HARDWARE)))
    assert load_settings(file) == Settings()
    file.write_text(uncommented(HARDWARE))
    assert load_settings(file).pins.chip == 4


def test_the_manual_lists_every_setting():
    manual = (REPO / "docs/build/install.md").read_text(encoding="utf-8")
    keys = [key for section in tomllib.loads(uncommented(HARDWARE)).values() for key in section]
    assert [key for key in keys if f"`{key}`" not in manual] == []


def test_the_table_sample_seats_nobody_until_it_is_uncommented():
    sample = FOLDER / "samples/table.toml"
    assert tomllib.loads(sample.read_text()) == {}
    assert [character["seat"] for character in tomllib.loads(uncommented(sample))["character"]] == [1, 2]
