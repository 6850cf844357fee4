import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";

const model = new ChatOpenAI();
const State = Annotation.Root({ draft: Annotation<string>, rounds: Annotation<number>, tries: Annotation<number> });

async function revise(state: typeof State.State) {
  return { draft: (await model.invoke(state.draft)).text, rounds: state.rounds + 1, tries: state.tries + 1 };
}

export const givenItsStart = new StateGraph(State)
  .addNode("revise", revise)
  .addEdge(START, "revise")
  .addConditionalEdges("revise", (state) => (state.tries >= 3 ? END : "revise"))
  .compile();

export const neverGivenOne = new StateGraph(State)
  .addNode("revise", revise)
  .addEdge(START, "revise")
  .addConditionalEdges("revise", (state) => (state.rounds >= 3 ? END : "revise"))
  .compile();
