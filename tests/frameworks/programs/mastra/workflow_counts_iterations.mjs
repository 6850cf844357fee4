// outcome: stops 3
import { Agent } from "@mastra/core/agent";
import { createStep, createWorkflow } from "@mastra/core/workflows";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const agent = new Agent({ id: "editor", instructions: "Revise.", model: fakeModel() });
const Draft = z.object({ text: z.string() });
const revise = createStep({
  id: "revise",
  inputSchema: Draft,
  outputSchema: Draft,
  execute: async ({ inputData }) => ({ text: (await agent.generate(inputData.text)).text }),
});

const workflow = createWorkflow({ id: "polish", inputSchema: Draft, outputSchema: Draft })
  .dowhile(revise, async ({ iterationCount }) => iterationCount < 3)
  .commit();
await (await workflow.createRun()).start({ inputData: { text: "A first try." } });
