// outcome: stops 3
import { query } from "@anthropic-ai/claude-code";
import { stub } from "./_fakes.mjs";

const messages = query({
  prompt: "List the files.",
  options: {
    pathToClaudeCodeExecutable: stub,
    allowedTools: ["Glob"],
    maxTurns: 3,
  },
});
for await (const message of messages) console.log(message.type);
