"""A Strands model that calls the first tool on offer, or else talks."""

import asyncio
import json

from strands import models

from never_stops import count_call, example_of


class Model(models.Model):
    """With `hand_to`, it hands off to that member of a swarm and then ends its turn, as a swarm requires."""

    def __init__(self, arguments=None, hand_to=None, delay=0):
        self.arguments = {"agent_name": hand_to, "message": "Your turn."} if hand_to else arguments
        self.hand_to, self.delay = hand_to, delay

    def get_config(self):
        return {}

    def update_config(self, **config):
        pass

    def structured_output(self, *arguments, **options):
        raise NotImplementedError

    async def stream(self, messages, tool_specs=None, system_prompt=None, **options):
        number = count_call()
        await asyncio.sleep(self.delay)
        calls = tool_specs and not (self.hand_to and "toolResult" in messages[-1]["content"][0])
        yield {"messageStart": {"role": "assistant"}}
        if calls:
            spec = tool_specs[0]
            arguments = self.arguments or example_of(spec["inputSchema"]["json"], number)
            yield {"contentBlockStart": {"start": {"toolUse": {"name": spec["name"], "toolUseId": f"call_{number}"}}}}
            yield {"contentBlockDelta": {"delta": {"toolUse": {"input": json.dumps(arguments)}}}}
        else:
            yield {"contentBlockDelta": {"delta": {"text": "Still working."}}}
        yield {"contentBlockStop": {}}
        yield {"messageStop": {"stopReason": "tool_use" if calls else "end_turn"}}
        usage = {"inputTokens": 100, "outputTokens": 10, "totalTokens": 110}
        yield {"metadata": {"usage": usage, "metrics": {"latencyMs": 0}}}
