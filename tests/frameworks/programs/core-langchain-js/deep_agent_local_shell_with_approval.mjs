// outcome: pauses 1
import assert from "node:assert/strict";
import { MemorySaver } from "@langchain/langgraph";
import { createDeepAgent, LocalShellBackend } from "deepagents";
import { fakeModel } from "./_fakes.mjs";

const agent = createDeepAgent({
  model: fakeModel({ tool: "execute", input: { command: "echo hello" } }),
  backend: new LocalShellBackend({ rootDir: process.cwd() }),
  interruptOn: { execute: true },
  checkpointer: new MemorySaver(),
});
const result = await agent.invoke({ messages: ["Say hello."] }, { recursionLimit: 50, configurable: { thread_id: "1" } });
assert.equal(result.__interrupt__.length, 1);
assert.equal(result.messages.at(-1).type, "ai");
