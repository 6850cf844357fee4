from agno.agent import Agent
from agno.tools.calculator import CalculatorTools
from agno.tools.coding import CodingTools

Agent(tools=[CalculatorTools()])  # expect: AGC001
Agent(tools=[CalculatorTools(include_tools=["add"], stop_after_tool_call_tools=["add"])])

CodingTools()
CodingTools(enable_run_shell=True)  # expect: AGC104
CodingTools(all=True)  # expect: AGC104
CodingTools(all=True, requires_confirmation_tools=["run_shell"])
