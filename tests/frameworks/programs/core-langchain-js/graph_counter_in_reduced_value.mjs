// outcome: stops 3
import { END, ReducedValue, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const model = fakeModel();
const State = new StateSchema({
  draft: z.string(),
  laps: new ReducedValue(z.number().default(0), { reducer: (a, b) => a + b }),
});

async function revise(state) {
  const reply = await model.invoke(state.draft);
  return { draft: reply.text, laps: 1 };
}

const graph = new StateGraph(State)
  .addNode("revise", revise)
  .addEdge(START, "revise")
  .addConditionalEdges("revise", (state) => (state.laps >= 3 ? END : "revise"))
  .compile();
await graph.invoke({ draft: "A first try." }, { recursionLimit: Infinity });
