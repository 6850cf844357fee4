// outcome: runs-on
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
  .dountil(revise, async ({ inputData }) => inputData.text === "Done.") // expect: AGC001
  .commit();
await (await workflow.createRun()).start({ inputData: { text: "A first try." } });
