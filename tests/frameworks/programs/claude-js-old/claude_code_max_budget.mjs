// outcome: runs-on
import { query } from "@anthropic-ai/claude-code";
import { stub } from "./_fakes.mjs";

const messages = query({ // expect: AGC003
  prompt: "List the files.",
  options: {
    pathToClaudeCodeExecutable: stub,
    allowedTools: ["Glob"],
    maxBudgetUsd: 1,
  },
});
for await (const message of messages) console.log(message.type);
