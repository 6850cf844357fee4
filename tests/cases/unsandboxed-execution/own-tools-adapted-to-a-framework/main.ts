import { generateText, stepCountIs, tool } from "ai";
import { execSync } from "node:child_process";
import { rm } from "node:fs/promises";
import { z } from "zod";

const shell = { // expect: AGC104
  name: "shell",
  schema: z.object({ line: z.string() }),
  run: async (input: { line: string }) => execSync(input.line).toString(),
};
const registry = new Map<string, any>();
registry.set(shell.name, shell);

function adapted() {
  const tools: Record<string, any> = {};
  for (const own of registry.values()) {
    tools[own.name] = tool({ inputSchema: own.schema, execute: (input) => own.run(input) });
  }
  return tools;
}

export const work = (model, prompt) => generateText({ model, prompt, tools: adapted(), stopWhen: stepCountIs(5) });

export const few = tool({
  inputSchema: z.object({ paths: z.array(z.string()).max(3) }),
  execute: async ({ paths }) => Promise.all(paths.map((path) => rm(path))),
});

export const many = tool({ // expect: AGC103
  inputSchema: z.object({ paths: z.array(z.string().max(3)) }),
  execute: async ({ paths }) => Promise.all(paths.map((path) => rm(path))),
});
