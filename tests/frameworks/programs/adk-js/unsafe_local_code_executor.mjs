// outcome: stops 1
// Unlike Python's, this agent never runs the code in a reply. Its skill tools use the executor, and ask first.
import assert from "node:assert/strict";
import { InMemoryRunner, LlmAgent, UnsafeLocalCodeExecutor } from "@google/adk";
import { fakeModel } from "./_fakes.mjs";

const agent = new LlmAgent({
  name: "coder",
  model: fakeModel({ text: "```python\nprint(6 * 7)\n```" }),
  codeExecutor: new UnsafeLocalCodeExecutor(),
});

const runner = new InMemoryRunner({ agent });
const session = await runner.sessionService.createSession({ appName: runner.appName, userId: "ada" });
const events = runner.runAsync({
  userId: "ada",
  sessionId: session.id,
  newMessage: { role: "user", parts: [{ text: "What time is it?" }] },
  runConfig: { maxLlmCalls: 1 },
});
assert.doesNotMatch(JSON.stringify(await Array.fromAsync(events)), /result:\\n42/);
