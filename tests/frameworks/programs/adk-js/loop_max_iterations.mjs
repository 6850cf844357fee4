// outcome: stops 3
import { InMemoryRunner, LlmAgent, LoopAgent } from "@google/adk";
import { fakeModel } from "./_fakes.mjs";

const editor = new LlmAgent({ name: "editor", model: fakeModel() });
const agent = new LoopAgent({ name: "polish", subAgents: [editor], maxIterations: 3 });

const runner = new InMemoryRunner({ agent });
const session = await runner.sessionService.createSession({ appName: runner.appName, userId: "ada" });
const events = runner.runAsync({
  userId: "ada",
  sessionId: session.id,
  newMessage: { role: "user", parts: [{ text: "What time is it?" }] },
});
for await (const event of events) console.log(event.author);
