# outcome: stops 2
import contextlib
import os
import shutil
import tempfile

import dspy

from _fakes import model


def remove_folder(path: str) -> str:  # expect: AGC103
    """Remove a folder and all that it holds."""
    shutil.rmtree(path)
    return "removed"


os.chdir(tempfile.mkdtemp())
os.mkdir("reports")
dspy.configure(lm=model("remove_folder", {"path": "reports"}))
agent = dspy.ReAct("question -> answer", tools=[dspy.Tool(remove_folder)], max_iters=1)
with contextlib.suppress(ValueError):  # The model never submits.
    agent(question="Tidy up.")
assert not os.path.exists("reports")
