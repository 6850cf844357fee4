// outcome: stops 501
// hard-stop: 520
import { AgentTool, FunctionTool, InMemoryRunner, LlmAgent } from "@google/adk";
import { fakeModel } from "./_fakes.mjs";

const clock = new FunctionTool({ name: "clock", description: "Give the time", execute: () => ({ now: Date.now() }) });
const timer = new LlmAgent({ name: "timer", description: "Tells the time", model: fakeModel(), tools: [clock] });
const model = fakeModel({ input: { request: "What time is it?" } });
const agent = new LlmAgent({ name: "front", model, tools: [new AgentTool({ agent: timer })] });

const runner = new InMemoryRunner({ agent });
const session = await runner.sessionService.createSession({ appName: runner.appName, userId: "ada" });
const events = runner.runAsync({
  userId: "ada",
  sessionId: session.id,
  newMessage: { role: "user", parts: [{ text: "What time is it?" }] },
  runConfig: { maxLlmCalls: 1 },
});
for await (const event of events) console.log(event.author);
