import { Annotation, END, START, StateGraph } from "@langchain/langgraph";

const State = Annotation.Root({
  ids: Annotation({ reducer: (old, next) => [...old, ...next.filter((id) => !old.includes(id))] }), // expect: AGC102
});

new StateGraph(State)
  .addNode("work", (state) => ({ ids: state.ids.slice(1) }))
  .addEdge(START, "work")
  .addConditionalEdges("work", (state) => (state.ids.length > 0 ? "work" : END))
  .compile();
