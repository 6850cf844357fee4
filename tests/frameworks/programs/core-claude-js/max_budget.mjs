// outcome: stops 4
import { query } from "@anthropic-ai/claude-agent-sdk";
import { stub } from "./_fakes.mjs";

const messages = query({
  prompt: "List the files.",
  options: {
    pathToClaudeCodeExecutable: stub,
    allowedTools: ["Glob"],
    maxBudgetUsd: 1,
  },
});
for await (const message of messages) console.log(message.type);
