"""Stand-ins for all that the agent touches: the accounts store, the model and the approval webhook."""

import itertools
import json
import re
import sqlite3
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from langchain_core.language_models import SimpleChatModel
from pydantic import Field

HARD_STOP = 100

# The report is a day old: account 1 has gone since. Accounts 8 to 40 are another team's test data.
STALE_REPORT = [f"acct-{number}" for number in range(1, 8)]

_store = sqlite3.connect(":memory:", check_same_thread=False)
_store.execute("CREATE TABLE accounts (id TEXT PRIMARY KEY, stale INTEGER)")
_store.executemany("INSERT INTO accounts VALUES (?, ?)", [(f"acct-{number}", number < 8) for number in range(2, 41)])
_connections = itertools.count(1)


def connect() -> sqlite3.Connection:
    """The store, over a network that fails once."""
    if next(_connections) == 3:
        raise ConnectionError("connection reset")
    return _store


class HardStop(Exception):
    """The example's own brake, so that a runaway does not fill the screen."""


class FakeModel(SimpleChatModel):
    """Names each listed id once. Asked again after that, it makes up the next one."""

    named: list[int] = Field(default_factory=list)

    @property
    def _llm_type(self) -> str:
        return "fake"

    def _call(self, messages, stop=None, run_manager=None, **kwargs) -> str:
        if len(self.named) == HARD_STOP:
            raise HardStop(f"still going after {HARD_STOP} model calls")
        listed = map(int, re.findall(r"acct-(\d+)", messages[-1].text))
        made_up = max(self.named, default=0) + 1
        self.named.append(next((number for number in listed if number not in self.named), made_up))
        return f"acct-{self.named[-1]}"


model = FakeModel()


class _Webhook(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        print("webhook:", request["question"], ", ".join(request["ids"]))
        self.send_response(204)
        self.end_headers()

    def log_message(self, *args) -> None:
        """Keep the output to what the webhook was told."""


def start_webhook() -> str:
    """Listen on a free loopback port, as a chat or paging service would, and return the URL."""
    server = HTTPServer(("127.0.0.1", 0), _Webhook)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/approvals"


def print_summary() -> None:
    stale, in_use = _store.execute("SELECT total(stale), total(NOT stale) FROM accounts").fetchone()
    print(f"{len(model.named)} model calls; left: {stale:.0f} of 6 stale accounts, {in_use:.0f} of 33 in use")
