"""A loopback mock that plays a Magentic manager who is never satisfied."""

import json

from never_stops import serve

# What a Magentic manager asks for before each round.
PROGRESS = {
    "is_request_satisfied": False,
    "is_in_loop": False,
    "is_progress_being_made": True,
    "next_speaker": "writer",
    "instruction_or_question": "Go on.",
}


def magentic_endpoint():
    return serve(text=json.dumps({key: {"reason": "", "answer": answer} for key, answer in PROGRESS.items()}))
