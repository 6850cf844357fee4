// outcome: runs-on
import { startup } from "@anthropic-ai/claude-agent-sdk";
import { stub } from "./_fakes.mjs";

const warm = await startup({ options: { pathToClaudeCodeExecutable: stub } }); // expect: AGC001
for await (const message of warm.query("List the files.")) console.log(message.type);
