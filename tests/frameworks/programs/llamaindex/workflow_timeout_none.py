# outcome: runs-on
# hard-stop: 500
# At 0.1 seconds a lap, the hard stop comes after the default of 45 seconds.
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
        await asyncio.sleep(0.1)
        return StopEvent() if reply.message.content == "Done." else Again()


async def main():
    await Polish(timeout=None).run()  # expect: AGC002


asyncio.run(main())
