// outcome: runs-on
import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { fakeModel } from "./_fakes.mjs";

const model = fakeModel();
const State = Annotation.Root({ draft: Annotation(), laps: Annotation() });

async function revise(state) {
  const reply = await model.invoke(state.draft);
  return { draft: reply.text, laps: state.laps + 1 };
}

const graph = new StateGraph(State)
  .addNode("revise", revise)
  .addEdge(START, "revise")
  .addConditionalEdges("revise", (state) => (state.laps >= 3 ? END : "revise"))
  .compile();
await graph.invoke({ draft: "A first try." }, { recursionLimit: Infinity }); // expect: AGC002
