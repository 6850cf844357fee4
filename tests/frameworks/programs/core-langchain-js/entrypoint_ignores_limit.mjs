// outcome: runs-on
import { entrypoint, task } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { serve } from "./never-stops.mjs";

const clock = { type: "function", function: { name: "clock", parameters: { type: "object", properties: {} } } };
const chat = new ChatOpenAI({ model: "mock", apiKey: "none", configuration: { baseURL: await serve() } });
const model = chat.bindTools([clock]);
const ask = task("ask", (question) => model.invoke(question));

const workflow = entrypoint("agent", async (question) => {
  while (true) { // expect: AGC006
    const reply = await ask(question);
    if (!reply.tool_calls.length) return reply;
  }
});
await workflow.invoke("What time is it?", { recursionLimit: 3 });
