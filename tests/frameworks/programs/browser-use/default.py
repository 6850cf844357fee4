# outcome: stops 500
# hard-stop: 600
# timeout: 400
from browser_use import Agent
from _fakes import EmptyPage, NeverStops

agent = Agent("Go.", NeverStops(), browser=EmptyPage(), message_compaction=False, max_history_items=6)
agent.run_sync()
