// outcome: stops 1
import assert from "node:assert/strict";
import { createDeepAgent, LocalShellBackend } from "deepagents";
import { modelCallLimitMiddleware } from "langchain";
import { fakeModel } from "./_fakes.mjs";

const agent = createDeepAgent({
  model: fakeModel({ tool: "execute", input: { command: "echo hello" } }),
  backend: new LocalShellBackend({ rootDir: process.cwd() }), // expect: AGC104
  middleware: [modelCallLimitMiddleware({ runLimit: 1 })],
});
const result = await agent.invoke({ messages: ["Say hello."] });
assert.match(result.messages[2].text, /^hello/);
