// outcome: runs-on
// The sub-agent's cap is a real one, for the sub-agent. The main loop has none.
import { query } from "@anthropic-ai/claude-agent-sdk";
import { stub } from "./_fakes.mjs";

const messages = query({ // expect: AGC001
  prompt: "List the files.",
  options: {
    pathToClaudeCodeExecutable: stub,
    allowedTools: ["Glob"],
    agents: { lister: { description: "Lists files", prompt: "List files.", maxTurns: 3 } },
  },
});
for await (const message of messages) console.log(message.type);
