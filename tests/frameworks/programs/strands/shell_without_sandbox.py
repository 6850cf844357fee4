# outcome: stops 1
import os
import tempfile

from strands import Agent
from strands.vended_tools import shell

from _fakes import Model

os.chdir(tempfile.mkdtemp())
agent = Agent(model=Model({"command": "echo hello > ran.txt"}), tools=[shell])  # expect: AGC104
agent("Go.", limits={"turns": 1})
assert os.path.exists("ran.txt")
