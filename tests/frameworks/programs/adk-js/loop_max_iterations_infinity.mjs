// outcome: runs-on
// The call limit stops the model after 3 calls, but not the loop, which goes on yielding that error.
import { InMemoryRunner, LlmAgent, LoopAgent } from "@google/adk";
import { countLap, fakeModel } from "./_fakes.mjs";

const editor = new LlmAgent({ name: "editor", model: fakeModel() });
const agent = new LoopAgent({ name: "polish", subAgents: [editor], maxIterations: Infinity }); // expect: AGC002

const runner = new InMemoryRunner({ agent });
const session = await runner.sessionService.createSession({ appName: runner.appName, userId: "ada" });
const events = runner.runAsync({
  userId: "ada",
  sessionId: session.id,
  newMessage: { role: "user", parts: [{ text: "What time is it?" }] },
  runConfig: { maxLlmCalls: 3 },
});
for await (const event of events) if (event.errorMessage) countLap();
