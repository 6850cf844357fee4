// outcome: stops
// hard-stop: 1000
import { query } from "@anthropic-ai/claude-agent-sdk";
import { stub } from "./_fakes.mjs";

const messages = query({
  prompt: "List the files.",
  options: {
    pathToClaudeCodeExecutable: stub,
    allowedTools: ["Glob"],
    model: "slow",
  },
});
let seen = 0;
for await (const message of messages) {
  console.log(message.type);
  if (++seen >= 3) break;
}
