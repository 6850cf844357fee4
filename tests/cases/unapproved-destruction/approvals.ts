import { Annotation, END, START, StateGraph, StateSchema, interrupt } from "@langchain/langgraph";
import { z } from "zod";

const State = Annotation.Root({ ids: Annotation<string[]>() });
const Schema = new StateSchema({
  ids: z.array(z.string()), // expect: AGC102
});
const drop = (id: string) => fetch(`https://staging.example.com/accounts/${id}`, { method: "DELETE" });

async function purge({ ids }) { // expect: AGC103
  await Promise.all(ids.map((id) => drop(id)));
  return { ids: [] };
}
async function reviewedPurge({ ids }) {
  for (const id of ids) await drop(id);
  return { ids: [] };
}
async function lateReviewedPurge({ ids }) { // expect: AGC103
  for (const id of ids) await drop(id);
  return { ids: [] };
}
const review = ({ ids }) => (interrupt({ ids }) ? {} : { ids: [] });

export const unreviewed = new StateGraph(State).addNode("purge", purge).addEdge(START, "purge").compile();
export const reviewed = new StateGraph(State)
  .addNode("review", review)
  .addNode("purge", reviewedPurge)
  .addConditionalEdges(START, (state) => (state.ids.length > 5 ? "review" : "purge"))
  .addEdge("review", "purge")
  .compile();
export const reviewedTooLate = new StateGraph(State)
  .addNode("review", review)
  .addNode("purge", lateReviewedPurge)
  .addConditionalEdges(START, (state) => (state.ids.length > 500 ? "review" : "purge"))
  .addEdge("review", "purge")
  .compile();
export const paused = new StateGraph(State).addNode("purge", reviewedPurge).addEdge(START, "purge").compile({ interruptBefore: ["purge"] });

export const stuck = new StateGraph(Schema)
  .addNode("look", (state) => ({ ids: state.ids }))
  .addEdge(START, "look")
  .addConditionalEdges("look", (state) => (state.ids.length ? "look" : END))
  .compile();
