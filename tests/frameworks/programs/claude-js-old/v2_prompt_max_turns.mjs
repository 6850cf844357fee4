// outcome: runs-on
import { unstable_v2_prompt } from "@anthropic-ai/claude-agent-sdk";
import { stub } from "./_fakes.mjs";

const options = { model: "sonnet", pathToClaudeCodeExecutable: stub, maxTurns: 3 };
await unstable_v2_prompt("List the files.", options); // expect: AGC003
