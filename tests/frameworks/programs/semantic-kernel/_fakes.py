"""Semantic Kernel services that talk to the loopback mock."""

import json

from openai import AsyncOpenAI
from semantic_kernel.connectors.ai.open_ai import OpenAIChatCompletion

from never_stops import serve

# What a Magentic manager asks for before each round.
PROGRESS = {
    "is_request_satisfied": False,
    "is_in_loop": False,
    "is_progress_being_made": True,
    "next_speaker": "writer",
    "instruction_or_question": "Go on.",
}


def service(**reply):
    return OpenAIChatCompletion(ai_model_id="mock", async_client=AsyncOpenAI(api_key="unused", base_url=serve(**reply)))


def magentic_service():
    return service(text=json.dumps({key: {"reason": "", "answer": answer} for key, answer in PROGRESS.items()}))
