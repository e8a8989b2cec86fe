"""What the installer says at its end, when it restarts the box, and which settings it leaves alone."""

import pytest
from rollbox_install import boot, cli, cmdline_txt, config_txt, program, service
from rollbox_install.machine import InstallError

from tests.systemd.pi import CMDLINE
from tests.systemd.test_install import box, change_the_code, clone, pi  # noqa: F401

# ruff: noqa: F811


@pytest.mark.parametrize(
    ("line", "off"),
    [
        ("enable_uart = 0 # mine", True),
        ("enable_uart=1", False),
        ("uart_2ndstage=1", True),
        ("uart_2ndstage=0", False),
        ("dtparam=i2c1=no", True),
        ("dtparam=uart0=false", True),
        ("dtparam=i2c_vc=off", False),
        ("dtparam=i2c_baudrate=4000000", True),
        ("dtparam=i2c_arm_baudrate=400000", False),
        ("dtparam=uart0_console", True),
        ("dtparam=uart0_console=off", False),
        ("dtoverlay=pi3-miniuart-bt", True),
        ("dtoverlay=uart1,txd1_pin=32", True),
        ("dtoverlay=uart1-pi5", False),
    ],
)
def test_only_a_line_that_works_against_the_box_is_commented_out(line, off):
    assert config_txt.installed(line).splitlines()[0] == (config_txt.OFF + line if off else line)


@pytest.mark.parametrize(
    ("before", "after", "undone"),
    [
        ("[all]\n[pi4]\n", "a=1\n", "[all]\n[pi4]\n[all]\na=1\n"),
        ("[pi4]\n[all]\n", "a=1\n", "[pi4]\n[all]\na=1\n"),
        ("[pi4]\n", "# a note\n", "[pi4]\n# a note\n"),
    ],
)
def test_undo_adds_a_filter_only_where_later_settings_need_it(before, after, undone):
    assert config_txt.undone(config_txt.installed(before) + after) == undone


def test_a_second_block_is_refused():
    with pytest.raises(InstallError, match="damaged"):
        config_txt.installed(config_txt.installed("") * 2)


def test_a_command_line_that_is_right_keeps_its_spacing():
    text = "console=tty1  cgroup_enable=memory \n"
    assert cmdline_txt.installed(text) == text


def test_a_console_that_was_put_back_by_hand_is_not_doubled():
    assert cmdline_txt.undone(CMDLINE, CMDLINE) == CMDLINE


@pytest.mark.parametrize(
    ("running", "boot_changes", "ending"),
    [(True, False, "up to date and running."), (True, True, "sudo reboot"), (False, False, "sudo reboot")],
)
def test_a_reboot_is_asked_for_unless_the_box_runs_on_the_same_boot_files(
    box, clone, running, boot_changes, ending
):
    box.running = running
    if boot_changes:
        box.write(boot.CMDLINE, "console=ttyS0 rootwait\n")
    assert cli.install(box, clone).endswith(ending)
    assert box.read(boot.CMDLINE + boot.COPY) == CMDLINE


@pytest.mark.parametrize("running", [True, False])
def test_a_new_unit_alone_restarts_the_box_if_it_is_running(box, clone, running):
    box.running = running
    box.write(service.UNIT, "an old unit")
    cli.install(box, clone)
    assert len(box.ran("systemctl restart")) == running
    assert box.ran("daemon-reload") and not box.ran("-m pip")


def test_a_failed_upgrade_does_not_start_a_box_that_was_stopped(box, clone):
    change_the_code(clone)
    box.running, box.fail_once = False, "daemon-reload"
    with pytest.raises(InstallError, match="old version is back"):
        cli.install(box, clone)
    assert not box.ran("systemctl restart") and program.in_use(box) == program.VENVS[0]


def test_a_failed_first_install_claims_no_old_version(pi, clone):
    pi.fail_once = "daemon-reload"
    with pytest.raises(InstallError, match=r"failed with status 1$"):
        cli.install(pi, clone)


def test_a_user_who_has_gone_is_made_again(box, clone):
    box.write("/etc/passwd", "rollbox2:x:5:5::/:\n")
    cli.install(box, clone)
    assert box.ran("systemd-sysusers")


def test_undo_where_nothing_was_installed_runs_nothing_and_keeps_a_command_of_the_owners(pi):
    pi.write(program.COMMAND, "mine")
    cli.undo(pi)
    assert (pi.commands, pi.read(program.COMMAND)) == ([], "mine")


def test_compiled_files_are_no_part_of_the_source(clone):
    (clone / "firmware_py/__pycache__").mkdir()
    (clone / "firmware_py/__pycache__/cli.pyc").touch()
    assert list(map(str, program.source_files(clone))) == ["firmware_py/cli.py", "pyproject.toml"]


def test_a_failure_is_told_by_its_last_line(pi):
    pi.fail_once = "anything"
    assert [pi.failure_of("anything") for _ in range(2)] == ["it broke", None]
