import Anthropic from "@anthropic-ai/sdk";
import { execSync, spawn } from "node:child_process";

function runCommand(command: string) { // expect: AGC104
  return execSync(command).toString();
}

function search(pattern: string) {
  return spawn("rg", ["--", pattern]);
}

function executeTool(name: string, input: any) {
  switch (name) {
    case "bash":
      return runCommand(input.command);
    case "search":
      return search(input.pattern);
  }
}

export async function step(messages) {
  const reply = await new Anthropic().messages.create({ model: "sonnet", max_tokens: 512, messages });
  return reply.content.filter((block) => block.type === "tool_use").map((block) => executeTool(block.name, block.input));
}
