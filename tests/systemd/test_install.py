import os
import shutil
import subprocess
import sys

import pytest
from rollbox_install import cli, program, service
from rollbox_install.machine import InstallError, Machine

from firmware_py.cli import STICK
from tests.systemd import FOLDER
from tests.systemd.pi import CMDLINE, MODELS, FakePi, make_root, snapshot
from tests.systemd.test_boot_files import CONFIGS, assert_ready

RECORD = "var/lib/rollbox/record.sqlite"


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path / "clone"
    for folder in ("systemd", "firmware_py"):
        (clone / folder).mkdir(parents=True)
    for name in ("rollbox.service", "rollbox-stick.rules"):
        shutil.copy(FOLDER / name, clone / "systemd")
    (clone / "pyproject.toml").write_text('version = "0.1.0"\n')
    (clone / "firmware_py/cli.py").write_text("old code")
    return clone


@pytest.fixture
def pi(tmp_path):
    return FakePi(make_root(tmp_path / "root"))


@pytest.fixture
def box(pi, clone):
    """Installed, running and played on."""
    cli.install(pi, clone)
    (pi.root / RECORD).parent.mkdir(parents=True)
    (pi.root / RECORD).write_text("an evening of rolls")
    pi.running, pi.changes, pi.commands = True, 0, []
    return pi


def change_the_code(clone):
    (clone / "firmware_py/cli.py").write_text("new code")
    unit = clone / "systemd/rollbox.service"
    unit.write_text(unit.read_text() + "# new unit\n")


@pytest.mark.parametrize("name", CONFIGS)
def test_install_keeps_copies_and_undo_restores_every_byte(tmp_path, clone, name):
    pi = FakePi(make_root(tmp_path / "root", CONFIGS[name]))
    before = snapshot(pi.root)
    assert "reboot" in cli.install(pi, clone)
    after = snapshot(pi.root)
    for model in MODELS:
        assert_ready(after["boot/firmware/config.txt"].decode(), model)
    assert b"serial0" not in after["boot/firmware/cmdline.txt"]
    for file in ("boot/firmware/config.txt", "boot/firmware/cmdline.txt"):
        assert after[f"{file}.before-rollbox"] == before[file]
    cli.undo(pi)
    assert snapshot(pi.root) == before


def test_install_sets_up_the_command_the_user_and_the_service(pi, clone):
    cli.install(pi, clone)
    assert pi.read("/usr/local/bin/rollbox") == "old code"
    unit = pi.read("/etc/systemd/system/multi-user.target.wants/rollbox.service")
    [start] = [line for line in unit.splitlines() if line.startswith("ExecStart=")]
    assert pi.read(start.split()[1]) == "old code"
    assert "rollbox:" in pi.read("/etc/passwd")
    assert pi.read("/etc/modules-load.d/rollbox.conf") == "i2c-dev\n"
    assert "python3-lgpio" in pi.ran("apt-get install")[0]
    for rival in ("hciuart", "serial-getty@ttyAMA0", "serial-getty@serial0"):
        drop_in = pi.read(f"/etc/systemd/system/{rival}.service.d/rollbox.conf")
        assert f"ConditionPathExists=!{service.UNIT}\n" in drop_in


@pytest.mark.skipif(not shutil.which("systemd-sysusers"), reason="needs systemd-sysusers")
def test_systemd_would_make_the_user_and_every_group_that_the_unit_names(box):
    command = ["systemd-sysusers", "--dry-run", f"--root={box.root}"]
    (box.root / "etc/passwd").write_text("")
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "user 'rollbox'" in said
    for group in box.read(service.UNIT).partition("SupplementaryGroups=")[2].splitlines()[0].split():
        assert f"group '{group}'" in said


def test_a_second_run_changes_nothing_and_needs_no_network(box, clone):
    before = snapshot(box.root)
    cli.install(box, clone)
    assert snapshot(box.root) == before
    assert box.changes == 0


def test_new_code_with_the_same_version_upgrades_and_leaves_the_record(box, clone):
    change_the_code(clone)
    assert "up to date" in cli.install(box, clone)
    assert box.read("/usr/local/bin/rollbox") == "new code"
    assert "# new unit" in box.read(service.UNIT)
    assert box.ran("systemctl")[-2:] == ["systemctl daemon-reload", "systemctl restart rollbox.service"]
    assert box.read(RECORD) == "an evening of rolls"
    assert box.read("/boot/firmware/cmdline.txt.before-rollbox") == CMDLINE
    assert sorted(path.name for path in box.path(program.HOME).iterdir()) == ["b", "current"]


@pytest.mark.parametrize("step", ["-m venv", "-m pip", "rollbox sim", "daemon-reload", "systemctl restart"])
def test_a_failed_upgrade_leaves_the_old_version(box, clone, step):
    before = snapshot(box.root)
    change_the_code(clone)
    box.fail_once = step
    with pytest.raises(InstallError):
        cli.install(box, clone)
    assert snapshot(box.root) == before
    assert not box.ran("systemctl stop")
    if step == "systemctl restart":
        assert len(box.ran(step)) == 2


def test_an_upgrade_cut_off_before_its_restart_is_finished_by_the_next_run(box, clone):
    (clone / "firmware_py/cli.py").write_text("new code")
    program.use(box, program.build(box, clone))
    cli.install(box, clone)
    assert box.ran("systemctl restart")


def test_a_venv_that_has_stopped_working_is_rebuilt(box, clone):
    box.fail_once = "rollbox sim"
    cli.install(box, clone)
    assert program.in_use(box) == "/opt/rollbox/b"


def test_a_missing_lgpio_is_fetched_as_a_wheel(pi, clone):
    pi.lgpio_works = False
    cli.install(pi, clone)
    assert pi.ran("lgpio>=0.2.2")


def test_an_lgpio_that_stays_empty_stops_the_install_before_any_boot_file_changes(pi, clone):
    before = snapshot(pi.root)
    pi.lgpio_works = pi.wheel_works = False
    with pytest.raises(InstallError, match="lgpio is missing or empty"):
        cli.install(pi, clone)
    assert snapshot(pi.root) == before


@pytest.mark.parametrize(
    ("module", "passes"), [("", False), ("gpiochip_open = gpio_claim_alert = callback = print", True)]
)
def test_the_lgpio_proof_tells_the_empty_wheel_from_a_real_one(tmp_path, module, passes):
    (tmp_path / "lgpio.py").write_text(module)
    proof = subprocess.run([sys.executable, "-c", program.LGPIO_PROOF], cwd=tmp_path, capture_output=True)
    assert (proof.returncode == 0) == passes


def test_the_owners_files_are_never_overwritten_or_removed(box, clone):
    for name in ("table.toml", "hardware.toml"):
        box.path(f"/boot/firmware/rollbox/{name}").write_text("# mine\n")
    cli.install(box, clone)
    cli.undo(box)
    assert snapshot(box.root / "boot/firmware/rollbox") == {
        "table.toml": b"# mine\n",
        "hardware.toml": b"# mine\n",
    }


def test_undo_keeps_the_record_and_later_edits(box):
    config, cmdline = box.path("/boot/firmware/config.txt"), box.path("/boot/firmware/cmdline.txt")
    config.write_bytes(config.read_bytes().replace(b"audio=on", b"audio=off") + b"# caf\xe9\ngpu_mem=16\n")
    cmdline.write_text(cmdline.read_text().replace("5e3da3da", "0badcafe").replace("\n", " quiet\n"))
    cli.undo(box)
    expected = CONFIGS["bookworm"].replace("audio=on", "audio=off").encode() + b"# caf\xe9\ngpu_mem=16\n"
    assert config.read_bytes() == expected
    assert cmdline.read_text() == CMDLINE.replace("5e3da3da", "0badcafe").replace("\n", " quiet\n")
    assert box.read(RECORD) == "an evening of rolls"
    assert box.commands[0] == "systemctl stop rollbox.service"
    box.changes = 0
    cli.undo(box)
    assert box.changes == 0


def test_bad_boot_files_stop_the_install_before_any_command(tmp_path, clone):
    pi = FakePi(make_root(tmp_path / "root", cmdline="console=tty1\nrootwait\n"))
    with pytest.raises(InstallError, match="one line"):
        cli.install(pi, clone)
    assert (pi.commands, pi.changes) == ([], 0)


def test_a_write_that_fails_leaves_the_boot_file_whole(pi, monkeypatch):
    def card_full(_):
        raise OSError(28, "No space left on device")

    before = snapshot(pi.root)
    monkeypatch.setattr(os, "fsync", card_full)
    with pytest.raises(OSError, match="No space"):
        pi.write("/boot/firmware/cmdline.txt", "quiet\n")
    assert snapshot(pi.root) == before


def test_a_dry_run_shows_diffs_and_commands_and_changes_nothing(pi, clone, capsys):
    before = snapshot(pi.root)
    pi.dry_run = True
    cli.install(pi, clone)
    shown = capsys.readouterr().out
    for text in (f"-{CMDLINE}", "+dtparam=uart0=on", "would run apt-get install", "-m pip install"):
        assert text in shown
    assert snapshot(pi.root) == before
    assert pi.commands == pi.ran("is-active")


def test_a_dry_run_of_undo_changes_nothing(box, capsys):
    before = snapshot(box.root)
    box.dry_run = True
    cli.undo(box)
    assert f"+{CMDLINE}" in capsys.readouterr().out
    assert (snapshot(box.root), box.commands) == (before, [])


def test_a_scratch_root_gets_no_command_that_acts_on_the_host(pi, clone):
    pi.booted = False
    (pi.root / "etc/passwd").write_text("rollbox:x:999:999::/:/usr/sbin/nologin\n")
    cli.install(pi, clone)
    links = [path for path in pi.root.rglob("*") if path.is_symlink()]
    assert [link.resolve().is_relative_to(pi.root) for link in links] == [True] * 3
    cli.undo(pi)
    assert pi.commands == pi.ran(f"{pi.root}/opt/rollbox/") != []
    assert not Machine(pi.root).live


def test_a_link_out_of_a_scratch_root_is_not_followed(tmp_path, pi, clone):
    (tmp_path / "outside").mkdir()
    (pi.root / "opt").symlink_to(tmp_path / "outside")
    with pytest.raises(InstallError, match="leads out of"):
        cli.install(pi, clone)
    assert not any((tmp_path / "outside").iterdir())


def test_the_script_runs_with_the_standard_library_alone(pi):
    before = snapshot(pi.root)
    command = [sys.executable, "-S", FOLDER / "install.py", "--root", pi.root, "--dry-run"]
    shown = subprocess.run(command, cwd=pi.root, capture_output=True, text=True, check=True).stdout
    assert "skip (scratch root) apt-get update" in shown
    assert shown.endswith("Nothing was changed.\n")
    assert snapshot(pi.root) == before


def test_a_computer_that_is_not_a_pi_gets_a_plain_message(tmp_path, capsys):
    assert cli.main(["--root", str(tmp_path)]) == 1
    assert "for Raspberry Pi OS" in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


def test_without_sudo_it_says_so(pi, monkeypatch, capsys):
    monkeypatch.setattr(cli, "Machine", lambda root, dry_run: pi)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    assert cli.main(["--root", str(pi.root)]) == 1
    assert "sudo" in capsys.readouterr().err
    assert pi.commands == []


def test_the_real_root_is_not_accepted_as_a_scratch_one(monkeypatch, capsys):
    monkeypatch.delattr(cli, "Machine")
    with pytest.raises(SystemExit):
        cli.main(["--root", "/usr/.."])
    assert "own root" in capsys.readouterr().err


def test_the_service_may_write_where_the_installed_rule_mounts_a_stick(box):
    assert f"$devnode {service.STICK}" in box.read(service.STICK_RULE)
    assert f"ReadWritePaths=-{os.path.split(service.STICK)[0]}\n" in box.read(service.UNIT)
    assert str(STICK) == service.STICK
