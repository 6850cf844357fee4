// outcome: runs-on
import { prewarm } from "@anthropic-ai/claude-agent-sdk";
import { stub } from "./_fakes.mjs";

const spare = await prewarm({ options: { pathToClaudeCodeExecutable: stub } }); // expect: AGC001
const messages = spare.claim({ prompt: "List the files.", options: { cwd: process.cwd() } });
for await (const message of messages) console.log(message.type);
