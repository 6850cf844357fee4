// outcome: runs-on
import { unstable_v2_createSession } from "@anthropic-ai/claude-agent-sdk";
import { stub } from "./_fakes.mjs";

const session = unstable_v2_createSession({ model: "sonnet", pathToClaudeCodeExecutable: stub }); // expect: AGC001
await session.send("List the files.");
for await (const message of session.stream()) console.log(message.type);
