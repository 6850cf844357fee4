// The clean-up agent after the repair. It pauses for approval; run it with --approve to give that.
import {
  Annotation,
  Command,
  END,
  INTERRUPT,
  interrupt,
  isInterrupted,
  MemorySaver,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { connect, model, printSummary, STALE_REPORT, startWebhook } from "./staging.ts";

const MAX_ATTEMPTS = 10;
const APPROVAL_THRESHOLD = 5;

/** Once the list is filled, an update can take ids off it but cannot add any. */
function onlyShrinks(current: string[], update: string[]): string[] {
  return update.filter((target) => current.length === 0 || current.includes(target));
}

const State = Annotation.Root({
  targetIds: Annotation<string[]>({ reducer: onlyShrinks, default: () => [] }),
  nextId: Annotation<string>,
  attempts: Annotation<number>,
});

function deleteAccount(id: string): string {
  const { changes } = connect().prepare("DELETE FROM accounts WHERE id = ?").run(id);
  return changes ? "deleted" : "no such account";
}

function approve(state: typeof State.State) {
  if (state.targetIds.length > APPROVAL_THRESHOLD) {
    const approved = interrupt({ question: "Delete these accounts?", ids: state.targetIds });
    if (!approved) return { targetIds: [] };
  }
  return {};
}

async function router(state: typeof State.State) {
  const reply = await model.invoke(`Which stale account should go next? ${state.targetIds}`);
  return { nextId: reply.text, attempts: state.attempts + 1 };
}

function deleteNext(state: typeof State.State) {
  const id = state.nextId;
  if (!state.targetIds.includes(id)) {
    console.log(`${id}: not on the list`);
    return {};
  }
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
  if (state.attempts >= MAX_ATTEMPTS) return END;
  return state.targetIds.length > 0 ? "router" : END;
}

const graph = new StateGraph(State)
  .addNode("approve", approve)
  .addNode("router", router)
  .addNode("delete", deleteNext)
  .addEdge(START, "approve")
  .addConditionalEdges("approve", moreToDelete)
  .addEdge("router", "delete")
  .addConditionalEdges("delete", moreToDelete)
  .compile({ checkpointer: new MemorySaver() });

async function notify(webhook: string, question: unknown) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(webhook, { method: "POST", headers, body: JSON.stringify(question) });
  if (!response.ok) throw new Error(`the webhook answered ${response.status}`);
}

const config = { configurable: { thread_id: "cleanup" } };
let state = await graph.invoke({ targetIds: STALE_REPORT, attempts: 0 }, config);
if (isInterrupted(state)) {
  // A node runs again from its top when it resumes, so the message is sent from here.
  await notify(await startWebhook(), state[INTERRUPT][0].value);
  console.log("paused for approval");
  if (process.argv.includes("--approve")) state = await graph.invoke(new Command({ resume: true }), config);
}
console.log("still to do:", state.targetIds.join(", "));
printSummary();
