import { Annotation, Command, END, Overwrite, ReducedValue, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { z } from "zod";
import { prisma } from "./db";

const Spread = Annotation.Root({
  ids: Annotation<string[]>({ // expect: AGC102
    reducer: (left, right) => [...left, ...right],
    default: () => [],
  }),
});
const Reduced = new StateSchema({
  ids: new ReducedValue(z.array(z.string()), { reducer: (left, right) => left.concat(right) }), // expect: AGC102
});
const Overwritten = Annotation.Root({ ids: Annotation<string[]>({ reducer: (left, right) => left.concat(right) }) });
const Latest = Annotation.Root({ ids: Annotation<string[]>({ reducer: (left, right) => right ?? left }) });
const Counted = Annotation.Root({ ...Latest.spec, next: Annotation<string>, laps: Annotation<number> });

const drop = ({ ids }) => ({ ids: ids.slice(1) });
const more = ({ ids }) => (ids.length === 0 ? END : "a");

new StateGraph(Spread).addNode("a", drop).addEdge(START, "a").addConditionalEdges("a", more).compile();
new StateGraph(Reduced).addNode("a", drop).addEdge(START, "a").addConditionalEdges("a", more).compile();
new StateGraph(Latest).addNode("a", drop).addEdge(START, "a").addConditionalEdges("a", more).compile();
new StateGraph(Overwritten)
  .addNode("a", ({ ids }) => ({ ids: new Overwrite(ids.slice(1)) }))
  .addEdge(START, "a")
  .addConditionalEdges("a", more)
  .compile();

async function deleteAndGoOn(state) { // expect: AGC103
  await prisma.account.delete({ where: { id: state.next } });
  return new Command({ goto: state.next ? "a" : END }); // expect: AGC101
}
async function deleteAndCount(state) { // expect: AGC103
  await prisma.account.delete({ where: { id: state.next } });
  return new Command({ update: { laps: state.laps + 1 }, goto: state.laps < 50 ? "a" : END });
}
async function deleteUnderALimit(state) { // expect: AGC103
  await prisma.account.delete({ where: { id: state.next } });
  return {};
}

new StateGraph(Counted).addNode("a", deleteAndGoOn, { ends: ["a", END] }).addEdge(START, "a").compile().invoke({});
new StateGraph(Counted).addNode("a", deleteAndCount, { ends: ["a", END] }).addEdge(START, "a").compile().invoke({ laps: 0 });
new StateGraph(Counted).addNode("a", deleteUnderALimit).addEdge(START, "a").addEdge("a", "a").compile().invoke({}, { recursionLimit: 10 });
