// outcome: runs-on
import { query } from "@anthropic-ai/claude-agent-sdk/core";
import { stub } from "./_fakes.mjs";

const messages = query({ // expect: AGC001
  prompt: "List the files.",
  options: {
    pathToClaudeCodeExecutable: stub,
    allowedTools: ["Glob"],
  },
});
for await (const message of messages) console.log(message.type);
