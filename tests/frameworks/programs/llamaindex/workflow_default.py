# outcome: stops WorkflowTimeoutError
# The default is 45 seconds.
import asyncio

from llama_index.core.workflow import Event, StartEvent, StopEvent, Workflow, step

from _fakes import model


class Again(Event):
    pass


class Polish(Workflow):
    llm = model(text="Another draft.")

    @step
    async def draft(self, event: StartEvent | Again) -> Again | StopEvent:
        reply = await self.llm.achat([])
        await asyncio.sleep(1)
        return StopEvent() if reply.message.content == "Done." else Again()


async def main():
    await Polish().run()


asyncio.run(main())
