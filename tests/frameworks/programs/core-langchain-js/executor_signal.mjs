// outcome: stops TimeoutError
import { AgentExecutor, createToolCallingAgent } from "@langchain/classic/agents";
import { ChatPromptTemplate } from "@langchain/core/prompts";
import { tool } from "@langchain/core/tools";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const clock = tool(async () => new Date().toISOString(), { name: "clock", schema: z.object({}) });
const tools = [clock];
const prompt = ChatPromptTemplate.fromMessages([["human", "{input}"], ["placeholder", "{agent_scratchpad}"]]);
const agent = createToolCallingAgent({ llm: fakeModel({ slow: true }), tools, prompt });

const executor = new AgentExecutor({ agent, tools, maxIterations: Infinity });
await executor.invoke({ input: "What time is it?" }, { signal: AbortSignal.timeout(1000) });
