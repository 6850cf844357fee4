// The clean-up agent as it ran on the day of the incident.
import { Annotation, END, GraphRecursionError, START, StateGraph } from "@langchain/langgraph";
import { connect, model, printSummary, STALE_REPORT } from "./staging.ts";

const State = Annotation.Root({
  targetIds: Annotation<string[]>,
  nextId: Annotation<string>,
});

function deleteAccount(id: string): string {
  connect().prepare("DELETE FROM accounts WHERE id = ?").run(id);
  return "deleted";
}

async function router(state: typeof State.State) {
  const reply = await model.invoke(`Which stale account should go next? ${state.targetIds}`);
  return { nextId: reply.text };
}

function deleteNext(state: typeof State.State) {
  const id = state.nextId;
  try {
    const outcome = deleteAccount(id);
    console.log(`${id}: ${outcome}`);
    return { targetIds: state.targetIds.filter((target) => target !== id) };
  } catch (error) {
    console.log(`${id}: ${(error as Error).message}`);
    return {};
  }
}

function moreToDelete(state: typeof State.State) {
  return state.targetIds.length > 0 ? "router" : END;
}

const graph = new StateGraph(State)
  .addNode("router", router)
  .addNode("delete", deleteNext)
  .addEdge(START, "router")
  .addEdge("router", "delete")
  .addConditionalEdges("delete", moreToDelete)
  .compile();

try {
  await graph.invoke({ targetIds: STALE_REPORT });
} catch (error) {
  if (!(error instanceof GraphRecursionError)) throw error;
  console.log("stopped by LangGraph's recursion limit");
}
printSummary();
