# outcome: runs-on
import asyncio
import sys

from semantic_kernel.agents import ChatCompletionAgent
from semantic_kernel.connectors.ai import FunctionChoiceBehavior
from semantic_kernel.functions import kernel_function

from _fakes import service


class Words:
    @kernel_function(description="Put a word in capitals.")
    def shout(self, word: str) -> str:
        return word.upper()


behavior = FunctionChoiceBehavior.Auto(maximum_auto_invoke_attempts=sys.maxsize)
agent = ChatCompletionAgent(service=service(), plugins=[Words()], function_choice_behavior=behavior)  # expect: AGC004
asyncio.run(agent.get_response("Go."))
