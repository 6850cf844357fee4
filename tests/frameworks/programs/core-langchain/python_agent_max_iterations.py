# outcome: stops 15
from langchain_experimental.agents.agent_toolkits import create_python_agent
from langchain_experimental.tools import PythonREPLTool

from _fakes import acts

repl = PythonREPLTool()  # expect: AGC104
executor = create_python_agent(acts("Python_REPL", "print(1)"), repl, max_iterations=3)  # expect: AGC003
executor.invoke({"input": "Find it."})
