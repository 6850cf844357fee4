// outcome: runs-on
import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { fakeModel } from "./_fakes.mjs";

const model = fakeModel({ slow: true });
const State = Annotation.Root({ draft: Annotation() });

async function revise(state) {
  const reply = await model.invoke(state.draft);
  return { draft: reply.text };
}

const graph = new StateGraph(State)
  .addNode("revise", revise)
  .addEdge(START, "revise")
  .addConditionalEdges("revise", (state) => (state.draft === "Done." ? END : "revise"))
  .compile()
  .withConfig({ timeout: 1000 });
await graph.invoke({ draft: "A first try." }, { recursionLimit: Infinity }); // expect: AGC003
