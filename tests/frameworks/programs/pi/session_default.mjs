// outcome: runs-on
import { createAgentSession } from "@earendil-works/pi-coding-agent";
import { clock, model, runtime } from "./_fakes.mjs";

const { session } = await createAgentSession({ model, modelRuntime: await runtime(), customTools: [clock] });
await session.prompt("Go."); // expect: AGC001
