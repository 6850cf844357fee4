// outcome: pauses 0
import assert from "node:assert/strict";
import { Annotation, END, interrupt, MemorySaver, START, StateGraph } from "@langchain/langgraph";
import { fakeModel } from "./_fakes.mjs";

const model = fakeModel();
const State = Annotation.Root({ draft: Annotation() });

async function revise(state) {
  interrupt("Revise again?");
  const reply = await model.invoke(state.draft);
  return { draft: reply.text };
}

const graph = new StateGraph(State)
  .addNode("revise", revise)
  .addEdge(START, "revise")
  .addConditionalEdges("revise", (state) => (state.draft === "Done." ? END : "revise"))
  .compile({ checkpointer: new MemorySaver() });
const config = { recursionLimit: Infinity, configurable: { thread_id: "1" } };
await graph.invoke({ draft: "A first try." }, config);
assert.deepEqual((await graph.getState(config)).next, ["revise"]);
