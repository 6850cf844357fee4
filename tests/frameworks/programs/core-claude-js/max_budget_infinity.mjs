// outcome: runs-on
import { query } from "@anthropic-ai/claude-agent-sdk";
import { stub } from "./_fakes.mjs";

const messages = query({ // expect: AGC002
  prompt: "List the files.",
  options: {
    pathToClaudeCodeExecutable: stub,
    allowedTools: ["Glob"],
    maxBudgetUsd: Infinity,
  },
});
for await (const message of messages) console.log(message.type);
