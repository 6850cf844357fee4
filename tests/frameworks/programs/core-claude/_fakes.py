import json
from pathlib import Path

STUB = Path(__file__).with_name("claude_stub.py")


def flags():
    """The command line that the SDK gave the stub."""
    return json.loads(STUB.with_name("flags.json").read_text())
