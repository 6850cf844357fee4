import Anthropic from "@anthropic-ai/sdk";
import { askedTerminal, terminal } from "./skills";

const api = new Anthropic();
const skills = [terminal, askedTerminal];

export async function tidyLibrary(messages: any[]) {
  for (let round = 0; round < 10; round++) {
    const answer = await api.messages.create({ model: "m", max_tokens: 500, messages, tools: skills });
    if (answer.stop_reason !== "tool_use") return;
    for (const call of answer.content) {
      if (call.type !== "tool_use") continue;
      const skill = skills.find((one) => one.name === call.name)!;
      messages.push({ role: "user", content: await skill.execute(call.input as any) });
    }
  }
}
