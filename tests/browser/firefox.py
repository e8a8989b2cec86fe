"""Firefox, driven by WebDriver BiDi, since Playwright needs a build of its own.

`Tab` has the few methods of Playwright's page that these tests use.
"""

import json
import os
import subprocess
import time
from contextlib import ExitStack, contextmanager
from itertools import count

from websockets.sync.client import connect

# Firefox turns most of its own traffic off when it is driven. These stop it looking up any name.
_PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
}
_PATIENCE = 300


@contextmanager
def firefox(program, profile, viewport, mishaps):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with ExitStack() as stack:
        log = stack.enter_context((profile / "log").open("w"))
        home = os.environ | {"HOME": str(profile)}
        process = stack.enter_context(subprocess.Popen(command, stdout=log, stderr=log, env=home))
        stack.callback(process.terminate)
        address = _address(process, profile)
        socket = stack.enter_context(connect(address, max_size=None, ping_interval=None, proxy=None))
        yield Tab(socket, viewport, mishaps)


def _address(process, profile):
    """Firefox picks a free port, and says which in its log."""
    deadline = time.monotonic() + _PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        _, _, rest = (profile / "log").read_text().partition("WebDriver BiDi listening on ")
        if "\n" in rest:
            return rest.split()[0] + "/session"
        time.sleep(0.1)
    raise RuntimeError(f"Firefox did not start:\n{(profile / 'log').read_text()}")


class Tab:
    def __init__(self, socket, viewport, mishaps):
        self._socket, self._ids, self._mishaps, self.url = socket, count(1), mishaps, ""
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]
        events = ["log.entryAdded", "browsingContext.userPromptOpened"]
        self._send("session.subscribe", events=events, contexts=[self._context])
        self._send("browsingContext.setViewport", context=self._context, viewport=viewport)

    def _send(self, method, **parameters):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": parameters}))
        while (reply := json.loads(self._socket.recv(_PATIENCE)))["type"] == "event":
            self._mishaps.append(reply["params"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def _run(self, script):
        target = {"context": self._context}
        outcome = self._send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert outcome["type"] == "success", outcome
        return outcome["result"]

    def _find(self, selector):
        return {"sharedId": self._run(f"document.querySelector({json.dumps(selector)})")["sharedId"]}

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")
        self.url = url

    def evaluate(self, expression):
        return json.loads(self._run(f"(async () => JSON.stringify(await ({expression}) ?? null))()")["value"])

    def set_input_files(self, selector, path):
        self._send("input.setFiles", context=self._context, element=self._find(selector), files=[str(path)])

    def click(self, selector):
        self._run(f"document.querySelector({json.dumps(selector)}).scrollIntoView({{ block: 'center' }})")
        origin = {"type": "element", "element": self._find(selector)}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        steps = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._send("input.performActions", context=self._context, actions=[mouse])

    def fill(self, selector, text):
        self._run(f"""{{
            const field = document.querySelector({json.dumps(selector)});
            field.value = {json.dumps(text)};
            field.dispatchEvent(new Event("input", {{ bubbles: true }}));
        }}""")
