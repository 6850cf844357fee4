from agents import Runner

result = Runner.run_sync(agent, "Sort the inbox", max_turns=)  # expect: AGC901
