// outcome: runs-on
import { Agent, Swarm } from "@strands-agents/sdk";
import { fakeModel } from "./_fakes.mjs";

const writer = new Agent({ id: "writer", model: fakeModel({ input: { agentId: "critic", message: "Yours." } }) });
const critic = new Agent({ id: "critic", model: fakeModel({ input: { agentId: "writer", message: "Yours." } }) });

const team = new Swarm({ // expect: AGC001
  nodes: [writer, critic],
  start: "writer",
});
await team.invoke("Write a poem.");
