// outcome: stops
import { Agent, Swarm } from "@strands-agents/sdk";
import { fakeModel } from "./_fakes.mjs";

const writer = new Agent({ id: "writer", model: fakeModel({ input: { agentId: "critic", message: "Yours." }, slow: true }) });
const critic = new Agent({ id: "critic", model: fakeModel({ input: { agentId: "writer", message: "Yours." }, slow: true }) });

const team = new Swarm({
  nodes: [writer, critic],
  start: "writer",
});
await team.invoke("Write a poem.", { cancelSignal: AbortSignal.timeout(1000) });
