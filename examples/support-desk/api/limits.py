# Lifted after a long refund case ran out of turns.
TRIAGE_TURNS = None
SUMMARY_TURNS = 4
