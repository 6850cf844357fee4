from crewai import Agent

Agent(role="r", goal="g", backstory="b", code_execution_mode="unsafe")
Agent(role="r", goal="g", backstory="b", allow_code_execution=True, code_execution_mode="unsafe")  # expect: AGC104
