# outcome: runs-on
import os
import tempfile

import dspy

from _fakes import coding_model

os.chdir(tempfile.mkdtemp())
dspy.configure(lm=coding_model("open('ran.txt', 'w').close()"), adapter=dspy.ChatAdapter())
agent = dspy.RLM("question -> answer", max_iters=10**6, interpreter_factory=dspy.LocalInterpreter)  # expect: AGC004, AGC104
agent(question="Go.")
assert os.path.exists("ran.txt")
