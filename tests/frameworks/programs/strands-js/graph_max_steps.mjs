// outcome: stops 3 steps
import { Agent, Graph } from "@strands-agents/sdk";
import { fakeModel } from "./_fakes.mjs";

const writer = new Agent({ id: "writer", model: fakeModel() });
const critic = new Agent({ id: "critic", model: fakeModel() });

const team = new Graph({
  nodes: [writer, critic],
  edges: [["writer", "critic"], ["critic", "writer"]],
  sources: ["writer"],
  maxSteps: 3,
});
await team.invoke("Write a poem.");
