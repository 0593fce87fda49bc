"""Drives headless Chromium through its DevTools pipe."""
import base64
import json
import os
import select
import subprocess
from pathlib import Path
from typing import Any

from tests.harness.support import TIMEOUT_SECONDS

FLAGS = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic",
         "--no-first-run", "--disable-background-networking", "--disable-component-update",
         "--disable-sync", "--disable-breakpad", "--hide-scrollbars"]


class Browser:
    """One tab. `requests` and `errors` are those of the page that was opened last."""

    def __init__(self, profile: Path) -> None:
        flags = FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)  # root cannot have the sandbox
        # Chromium reads commands from descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh",
             os.environ.get("CHROMIUM", "chromium"), *flags, f"--user-data-dir={profile}"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread = b""
        self.last_id = 0
        self.session: dict[str, str] = {}
        self.events: list[dict[str, Any]] = []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in "Page", "Network", "Runtime", "Log":
            self.call(f"{domain}.enable")

    def close(self) -> None:
        """Chromium leaves when its pipe is closed."""
        self.process.communicate(timeout=TIMEOUT_SECONDS)

    def receive(self) -> dict[str, Any]:
        pipe = self.process.stdout
        assert pipe
        while b"\0" not in self.unread:
            is_ready = select.select([pipe], [], [], TIMEOUT_SECONDS)[0]
            if not (is_ready and (data := pipe.read(1 << 20))):
                raise OSError("Chromium does not answer")
            self.unread += data
        text, self.unread = self.unread.split(b"\0", 1)
        message: dict[str, Any] = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        self.last_id += 1
        command = {"id": self.last_id, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        while (message := self.receive()).get("id") != self.last_id:
            pass
        assert "error" not in message, message
        return message["result"]

    def noted(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, page: Path, width: int = 1100, scheme: str = "light") -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=800,
                  deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.events.clear()
        self.call("Page.navigate", url=page.as_uri())
        while not self.noted("Page.loadEventFired"):
            self.receive()

    def evaluate(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True,
                           awaitPromise=True, userGesture=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    @property
    def requests(self) -> list[str]:
        return [sent["request"]["url"] for sent in self.noted("Network.requestWillBeSent")]

    @property
    def errors(self) -> list[Any]:
        """The log tells of what the page's security policy has blocked, and of faulty SVG."""
        return self.noted("Runtime.exceptionThrown") + self.noted("Log.entryAdded")

    def screenshot(self, greatest_height: int) -> bytes:
        size = self.call("Page.getLayoutMetrics")["cssContentSize"]
        clip = {**size, "height": min(size["height"], greatest_height), "scale": 1}
        picture = self.call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
        return base64.b64decode(picture["data"])

    def print_on_a4(self) -> bytes:
        document = self.call("Page.printToPDF", paperWidth=8.27, paperHeight=11.69)
        return base64.b64decode(document["data"])
