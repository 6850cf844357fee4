// outcome: stops aborted
// hard-stop: 1000
import { query } from "@anthropic-ai/claude-agent-sdk";
import { stub } from "./_fakes.mjs";

const abortController = new AbortController();
setTimeout(() => abortController.abort(), 2000);

const messages = query({
  prompt: "List the files.",
  options: {
    pathToClaudeCodeExecutable: stub,
    allowedTools: ["Glob"],
    model: "slow",
    abortController,
  },
});
for await (const message of messages) console.log(message.type);
