"""WebKit, the engine of every browser on an iPhone, driven by WebDriver through Debian's `webkit2gtk-driver`.

The `webkit` fixture gives a `Tab`, whose methods are named after Playwright's and take CSS selectors.
"""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.request import urlopen

_PATIENCE = 120
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver gives an element's id under this name.
_ENTER = "\ue007"
_NOTE_ERRORS = """window.mishaps ??= (() => {
    const mishaps = [];
    addEventListener("error", event => mishaps.push(event.message));
    addEventListener("unhandledrejection", event => mishaps.push(String(event.reason)));
    return mishaps;
})()"""
# A download would open a dialog that WebDriver cannot answer, so the link is caught as it is followed.
# Its blob is kept from when it was made, since the page may revoke it, and may forbid fetching it.
_CATCH_DOWNLOAD = """void (window.offered = new Promise(resolve => {
    const blobs = new Map(), { createObjectURL } = URL, { click } = HTMLAnchorElement.prototype;
    URL.createObjectURL = blob => {
        const url = createObjectURL(blob);
        blobs.set(url, blob);
        return url;
    };
    function take({ download, href }) {
        if (!blobs.has(href)) return resolve([download, href]);
        const reader = new FileReader();
        reader.onload = () => resolve([download, reader.result]);
        reader.readAsDataURL(blobs.get(href));
    }
    HTMLAnchorElement.prototype.click = function () {
        return this.hasAttribute("download") ? take(this) : click.call(this);
    };
    addEventListener("click", event => {
        const link = event.target.closest("a[download]");
        if (!link || event.defaultPrevented) return;
        event.preventDefault();
        take(link);
    }, { once: true });
}))"""


class Download(NamedTuple):
    name: str
    content: bytes


@contextmanager
def start_webkit(home, viewport):
    with closing(socket.create_server(("127.0.0.1", 0))) as spare:
        port = spare.getsockname()[1]
    # MiniBrowser has no headless mode, so it gets a screen of its own.
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with ExitStack() as stack:
        log = stack.enter_context((home / "log").open("w"))
        environment = os.environ | {"HOME": str(home), "TMPDIR": str(home), "GDK_BACKEND": "x11"}
        process = subprocess.Popen(command, stdout=log, stderr=log, env=environment, start_new_session=True)
        stack.enter_context(process)
        stack.callback(os.killpg, process.pid, signal.SIGTERM)
        _wait_for(port, process, home / "log")
        yield Tab(port, viewport)


def _wait_for(port, process, log):
    deadline = time.monotonic() + _PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(f"WebKit's driver did not start:\n{log.read_text()}")


class Tab:
    def __init__(self, port, viewport):
        self._port, self._session, self.url = port, "/session", ""
        self._session += "/" + self._send("", capabilities={})["sessionId"]
        self._send("/window/rect", **viewport)

    def _send(self, command, **parameters):
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=_PATIENCE)) as connection:
            connection.request("POST", self._session + command, json.dumps(parameters))
            reply = connection.getresponse()
            value = json.load(reply)["value"]
        assert reply.status == 200, value
        return value

    def _find(self, selector):
        return "/element/" + self._send("/element", using="css selector", value=selector)[_ELEMENT]

    def goto(self, url):
        self._send("/url", url=url)
        self.url = url
        self.evaluate(_NOTE_ERRORS)

    def evaluate(self, expression):
        return self._send("/execute/sync", script=f"return ({expression})", args=[])

    def set_input_files(self, selector, path):
        self._send(self._find(selector) + "/value", text=str(path))

    def click(self, selector):
        self.evaluate(f"document.querySelector({json.dumps(selector)}).scrollIntoView({{ block: 'center' }})")
        self._send(self._find(selector) + "/click")

    def fill(self, selector, text):
        """Types `text` key by key, in place of what was there."""
        field = self._find(selector)
        self._send(field + "/clear")
        self._send(field + "/value", text=text.replace("\n", _ENTER))

    def download(self, selector):
        """Clicks there, and returns the file that the page then offers by a link with `download`."""
        self.evaluate(_CATCH_DOWNLOAD)
        self.click(selector)
        name, url = self.evaluate("window.offered")
        assert url.startswith("data:"), f"{url} was not made by this click"
        with urlopen(url) as file:
            return Download(name, file.read())
