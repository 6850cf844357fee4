// outcome: stops
// hard-stop: 400
import { createAgentSession } from "@earendil-works/pi-coding-agent";
import { clock, model, runtime } from "./_fakes.mjs";

const { session } = await createAgentSession({ model, modelRuntime: await runtime({ slow: true }), customTools: [clock] });
setTimeout(() => session.abort(), 3000);
await session.prompt("Go.");
