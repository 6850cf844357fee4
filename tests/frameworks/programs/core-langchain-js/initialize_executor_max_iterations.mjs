// outcome: stops 3
import { initializeAgentExecutorWithOptions } from "@langchain/classic/agents";
import { tool } from "@langchain/core/tools";
import { fakeModel } from "./_fakes.mjs";

const clock = tool(async () => new Date().toISOString(), { name: "clock", description: "Give the time" });
const model = fakeModel({ text: "Action: clock\nAction Input: now" });

const options = { agentType: "zero-shot-react-description", maxIterations: 3 };
const executor = await initializeAgentExecutorWithOptions([clock], model, options);
await executor.invoke({ input: "What time is it?" });
