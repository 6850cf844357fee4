// outcome: runs-on
import { Agent, Graph } from "@strands-agents/sdk";
import { fakeModel } from "./_fakes.mjs";

const writer = new Agent({ id: "writer", model: fakeModel() });
const critic = new Agent({ id: "critic", model: fakeModel() });

const team = new Graph({ // expect: AGC001
  nodes: [writer, critic],
  edges: [["writer", "critic"], ["critic", "writer"]],
  sources: ["writer"],
});
await team.invoke("Write a poem.");
