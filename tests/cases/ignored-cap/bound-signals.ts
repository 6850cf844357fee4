import { AgentExecutor } from "@langchain/classic/agents";
import { createReactAgent } from "@langchain/langgraph/prebuilt";
import { createAgent } from "langchain";

export function boundSignals(model, tools, input) {
  const signal = AbortSignal.timeout(1000);
  const unlimited = { recursionLimit: Infinity };
  createAgent({ model, tools }).withConfig({ signal }).invoke(input, unlimited);
  createReactAgent({ llm: model, tools }).withConfig({ signal }).invoke(input, unlimited); // expect: AGC003
  createReactAgent({ llm: model, tools }).invoke(input, { ...unlimited, signal });
}

export function cleared(agent, tools) {
  new AgentExecutor({ agent, tools, maxIterations: undefined });
  const executor = new AgentExecutor({ agent, tools }); // expect: AGC002
  executor.maxIterations = undefined;
}
