import os
from pathlib import Path

# This release has no option for the executable: it looks for `claude` on PATH.
Path("claude").symlink_to(Path(__file__).with_name("claude_stub.py"))
os.environ["PATH"] = os.pathsep.join([os.getcwd(), os.environ["PATH"]])
