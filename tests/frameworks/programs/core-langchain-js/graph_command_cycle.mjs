// outcome: runs-on
import { Annotation, Command, END, START, StateGraph } from "@langchain/langgraph";
import { fakeModel } from "./_fakes.mjs";

const model = fakeModel();

async function revise(state) {
  const reply = await model.invoke(state.draft);
  return new Command({ update: { draft: reply.text }, goto: reply.text === "Done." ? END : "revise" });
}

const graph = new StateGraph(Annotation.Root({ draft: Annotation() }))
  .addNode("revise", revise, { ends: ["revise", END] })
  .addEdge(START, "revise")
  .compile();
await graph.invoke({ draft: "A first try." }, { recursionLimit: Infinity }); // expect: AGC002
