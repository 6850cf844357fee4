# outcome: stops 2
import os
import tempfile

from smolagents import CodeAgent

from _fakes import Model

os.chdir(tempfile.mkdtemp())
model = Model(code="import subprocess\nsubprocess.run(['touch', 'ran.txt'])")
agent = CodeAgent(tools=[], model=model, max_steps=1, additional_authorized_imports=["subprocess"])  # expect: AGC104
agent.run("Go.")
assert os.path.exists("ran.txt")
