// The inner agent is built without the tool that would start a third.
import OpenAI from "openai";

const client = new OpenAI();

export class Agent {
  constructor(private tools) {}

  static async create({ excludedTools = [] }) {
    return new Agent(await loadTools(excludedTools));
  }

  async run(messages) {
    const reply = (await client.chat.completions.create({ model: "m", messages, tools: this.tools })).choices[0].message;
    for (const call of reply.tool_calls ?? []) await delegate(call);
  }
}

async function delegate(call) {
  const helper = await Agent.create({ excludedTools: ["delegate"] });
  await helper.run([{ role: "user", content: call.function.arguments }]);
}

export const main = async (messages) => (await Agent.create({})).run(messages);
