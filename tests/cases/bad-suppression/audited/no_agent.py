# agentcap: ignore[AGC001] expect: AGC902
print("the agent has moved")
