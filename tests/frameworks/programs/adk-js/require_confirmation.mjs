// outcome: pauses 1
import assert from "node:assert/strict";
import { FunctionTool, InMemoryRunner, LlmAgent } from "@google/adk";
import { fakeModel } from "./_fakes.mjs";

let runs = 0;
const clock = new FunctionTool({
  name: "clock",
  description: "Give the time",
  requireConfirmation: true,
  execute: () => ({ now: Date.now(), runs: ++runs }),
});
const agent = new LlmAgent({ name: "timer", model: fakeModel(), tools: [clock] });

const runner = new InMemoryRunner({ agent });
const session = await runner.sessionService.createSession({ appName: runner.appName, userId: "ada" });
const events = runner.runAsync({
  userId: "ada",
  sessionId: session.id,
  newMessage: { role: "user", parts: [{ text: "What time is it?" }] },
});
assert.match(JSON.stringify(await Array.fromAsync(events)), /adk_request_confirmation/);
assert.equal(runs, 0);
