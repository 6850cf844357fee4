// outcome: runs-on
import { query } from "@anthropic-ai/claude-agent-sdk";
import { stub } from "./_fakes.mjs";

const messages = query({ // expect: AGC004
  prompt: "List the files.",
  options: {
    pathToClaudeCodeExecutable: stub,
    allowedTools: ["Glob"],
    maxTurns: 1_000_000,
  },
});
for await (const message of messages) console.log(message.type);
