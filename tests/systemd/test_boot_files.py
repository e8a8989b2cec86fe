import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rollbox_install import cmdline_txt, config_txt
from rollbox_install.machine import InstallError

from tests.systemd.pi import BOOKWORM, CMDLINE, MODELS, TRIXIE, as_booted

CONTRARY = """\
enable_uart=0
uart_2ndstage=1
dtparam=i2c_arm=off,spi=on
dtparam=i2c_baudrate=10000  # for a slow sensor
dtoverlay=miniuart-bt,krnbt=on
[pi5]
dtparam=uart0=off
dtparam=uart0_console
"""
CONFIGS = {
    "bookworm": BOOKWORM,
    "trixie": TRIXIE,
    "crlf": TRIXIE.replace("\n", "\r\n"),
    "empty": "",
    "no last line end": BOOKWORM + "gpu_mem=16",
    "ends in another model's section": BOOKWORM + "[cm4]\notg_mode=1\n",
    "ends in [none]": BOOKWORM + "[none]\nenable_uart=1\n",
    "set already": BOOKWORM + "dtparam=i2c_arm=on\nenable_uart=1\n",
    "contrary": BOOKWORM + CONTRARY,
}


def assert_ready(config, model):
    values, overlays = as_booted(config, model)
    assert values["i2c_arm"] == "on"
    assert values["i2c_arm_baudrate"] == "400000"
    assert not {"i2c_baudrate", "uart_2ndstage", "uart0_console"} & values.keys()
    assert "miniuart-bt" not in overlays
    if model == "5":
        assert values["uart0"] == "on"
    else:
        assert values["enable_uart"] == "1"
        assert "disable-bt" in overlays


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("name", CONFIGS)
def test_every_model_gets_its_uart_and_fast_i2c(name, model):
    assert_ready(config_txt.installed(CONFIGS[name]), model)


def test_a_pi_5_keeps_bluetooth_and_sends_no_log_to_the_header():
    values, overlays = as_booted(config_txt.installed(TRIXIE), "5")
    assert "disable-bt" not in overlays
    assert "enable_uart" not in values


def test_a_setting_that_shares_a_line_with_a_contrary_one_is_kept():
    assert as_booted(config_txt.installed(CONTRARY), "4")[0]["spi"] == "on"


def test_crlf_stays_crlf():
    assert "\n" not in config_txt.installed(CONFIGS["crlf"]).replace("\r\n", "")


LINES = st.lists(st.sampled_from([*CONTRARY.splitlines(), "[all]", "[pi4]", "[none]", "", "# note", "a=1"]))


@settings(derandomize=True, database=None, deadline=None)
@given(LINES, LINES, st.sampled_from(["\n", "\r\n"]), st.sampled_from(list(MODELS)))
def test_config_edits_repeat_and_reverse_around_any_later_lines(first, later, newline, model):
    original, added = ("".join(line + newline for line in lines) for lines in (first, later))
    once = config_txt.installed(original)
    assert config_txt.installed(once) == once
    assert config_txt.undone(once) == original
    assert_ready(config_txt.installed(once + added), model)
    assert as_booted(config_txt.undone(once + added), model) == as_booted(f"{original}[all]\n{added}", model)


@pytest.mark.parametrize("mark", [config_txt.BEGIN, config_txt.END])
def test_a_block_with_one_mark_is_refused_rather_than_guessed_at(mark):
    with pytest.raises(InstallError, match="damaged"):
        config_txt.installed(config_txt.installed(BOOKWORM).replace(mark, "") + "gpu_mem=16\n")


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
@pytest.mark.parametrize(
    "console",
    [
        "console=serial0,115200",
        "console=serial0",
        "console=serial1,9600n8",
        "console=ttyAMA0,115200",
        "console=ttyAMA10,115200",
        "console=ttyS0,115200n8r",
        'console="serial0,115200"',
        "console=uart8250,mmio32,0xfe215040",
        "kgdboc=ttyAMA0,115200",
        "earlycon",
        "earlycon=pl011,mmio32,0xfe201000",
        "console=serial0,115200\tconsole=ttyS0",
    ],
)
def test_every_spelling_of_the_serial_console_is_removed(console, ending):
    edited = cmdline_txt.installed(f"{console} console=tty1 rootwait {console}{ending}")
    assert edited == f"console=tty1 rootwait cgroup_enable=memory{ending}"
    assert cmdline_txt.installed(edited) == edited


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("console=serial0 rootwait", "console=tty1 rootwait cgroup_enable=memory"),
        ("console=ttyGS0 cgroup_disable=memory", "console=ttyGS0 cgroup_enable=memory"),
        ("console=tty1 -- single", "console=tty1 cgroup_enable=memory -- single"),
        (
            'console=tty1 x="a  console=serial0 b"',
            'console=tty1 x="a  console=serial0 b" cgroup_enable=memory',
        ),
    ],
)
def test_the_rest_of_the_command_line_keeps_its_meaning(before, after):
    assert cmdline_txt.installed(before) == after
    assert cmdline_txt.undone(after, before) == before


@pytest.mark.parametrize("text", ["", " \n", CMDLINE + "quiet\n", "\n" + CMDLINE])
def test_a_command_line_that_is_not_one_line_is_refused(text):
    with pytest.raises(InstallError, match="one line"):
        cmdline_txt.installed(text)
