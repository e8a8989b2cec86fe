"""The cause of the last fault outlasts the program, however that ended."""

import logging
import signal
import subprocess
import sys

import pytest

from firmware_py.config.last_fault import keeping_faults, last_fault


def test_the_newest_error_is_kept_with_its_date_and_a_warning_is_not(tmp_path):
    with keeping_faults(tmp_path, lambda: "2031-05-06"):
        assert last_fault(tmp_path) is None
        logging.error("First")
        logging.error("The card is %s", "full")
        logging.warning("Never mind")
    logging.error("Too late")
    assert last_fault(tmp_path) == "2031-05-06: The card is full."


def test_an_exception_that_ends_the_program_is_kept_with_its_place(tmp_path):
    with pytest.raises(KeyError), keeping_faults(tmp_path, lambda: None):
        raise KeyError("x" * 10_000)
    assert last_fault(tmp_path).startswith("The box stopped. KeyError in test_last_fault.py, line ")
    assert len(last_fault(tmp_path)) <= 300


def test_a_kill_by_the_watchdog_is_kept_at_the_next_start(tmp_path):
    (script := tmp_path / "stuck.py").write_text(
        "import os, pathlib, resource, sys\n"
        "from firmware_py.config.last_fault import keeping_faults\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        "with keeping_faults(pathlib.Path(sys.argv[1]), lambda: None):\n"
        "    os.abort()\n"
    )
    assert subprocess.run([sys.executable, script, tmp_path], check=False).returncode == -signal.SIGABRT
    with keeping_faults(tmp_path, lambda: None):
        assert last_fault(tmp_path) == "The box hung or crashed in stuck.py, line 5."
        logging.error("A newer fault")
    with keeping_faults(tmp_path, lambda: None):
        assert last_fault(tmp_path) == "A newer fault."


def test_a_folder_that_cannot_be_written_stops_nothing(tmp_path):
    (folder := tmp_path / "file").touch()
    with keeping_faults(folder, lambda: None):
        logging.error("Lost")
    assert last_fault(folder) is None
