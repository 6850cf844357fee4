// outcome: stops 500
// hard-stop: 520
import { FunctionTool, InMemoryRunner, LlmAgent } from "@google/adk";
import { fakeModel } from "./_fakes.mjs";

const clock = new FunctionTool({ name: "clock", description: "Give the time", execute: () => ({ now: Date.now() }) });
const agent = new LlmAgent({ name: "timer", model: fakeModel(), tools: [clock] });

const runner = new InMemoryRunner({ agent });
const session = await runner.sessionService.createSession({ appName: runner.appName, userId: "ada" });
const events = runner.runAsync({ // expect: AGC003
  userId: "ada",
  sessionId: session.id,
  newMessage: { role: "user", parts: [{ text: "What time is it?" }] },
  maxLlmCalls: 3,
});
for await (const event of events) console.log(event.author);
