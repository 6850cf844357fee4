# outcome: stops 1
import os
import tempfile

from strands import Agent
from strands.vended_tools import python_repl

from _fakes import Model

os.chdir(tempfile.mkdtemp())
agent = Agent(model=Model({"code": "open('ran.txt', 'w').close()"}), tools=[python_repl])  # expect: AGC104
agent("Go.", limits={"turns": 1})
assert os.path.exists("ran.txt")
