import { Agent } from "@mastra/core/agent";
import { createStep, createWorkflow } from "@mastra/core/workflows";

const agent = new Agent({ id: "editor", model: "openai/gpt-4o" });
const revise = createStep({ id: "revise", execute: async ({ inputData }) => agent.generate(inputData.text) });
const poll = createStep({ id: "poll", execute: async ({ inputData }) => fetch(inputData.url) });

createWorkflow({ id: "a" }).dountil(revise, async ({ inputData }) => inputData.text === "Done."); // expect: AGC001
createWorkflow({ id: "b" }).then(poll).dowhile(revise, async ({ iterationCount }) => iterationCount < 5);
createWorkflow({ id: "c" }).dountil(poll, async ({ inputData }) => inputData.ready);
