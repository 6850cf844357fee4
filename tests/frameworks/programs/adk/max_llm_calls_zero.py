# outcome: runs-on
# hard-stop: 520
import asyncio

from google.adk.agents import LlmAgent, RunConfig
from google.adk.runners import InMemoryRunner
from google.genai import types

from _fakes import Model


def shout(word: str) -> str:
    """Put a word in capitals."""
    return word.upper()


runner = InMemoryRunner(LlmAgent(name="crier", model=Model(), tools=[shout]))


async def main():
    session = await runner.session_service.create_session(app_name=runner.app_name, user_id="user")
    request = types.Content(role="user", parts=[types.Part(text="Go.")])
    config = RunConfig(max_llm_calls=0)
    events = runner.run_async(  # expect: AGC002
        user_id="user", session_id=session.id, new_message=request, run_config=config
    )
    async for event in events:
        print(event.author)


asyncio.run(main())
