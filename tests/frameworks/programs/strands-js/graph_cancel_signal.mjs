// outcome: stops cancelled by external signal
import { Agent, Graph } from "@strands-agents/sdk";
import { fakeModel } from "./_fakes.mjs";

const writer = new Agent({ id: "writer", model: fakeModel({ slow: true }) });
const critic = new Agent({ id: "critic", model: fakeModel({ slow: true }) });

const team = new Graph({
  nodes: [writer, critic],
  edges: [["writer", "critic"], ["critic", "writer"]],
  sources: ["writer"],
});
await team.invoke("Write a poem.", { cancelSignal: AbortSignal.timeout(1000) });
