import Anthropic from "@anthropic-ai/sdk";
import { execSync } from "node:child_process";
import { confirm } from "@inquirer/prompts";

const api = new Anthropic();
const tools = [{ name: "console", input_schema: { type: "object" as const } }];

export async function checkDisks(messages: any[]) { // allow: AGC104
  for (let round = 0; round < 10; round++) {
    const answer = await api.messages.create({ model: "m", max_tokens: 500, messages, tools });
    for (const part of answer.content) {
      if (part.type === "tool_use" && part.name === "console") { // allow: AGC104
        messages.push({ role: "user", content: String(execSync((part.input as any).line)) }); // expect: AGC104
      }
    }
  }
}

export async function checkDisksAsked(messages: any[]) {
  for (let round = 0; round < 10; round++) {
    const answer = await api.messages.create({ model: "m", max_tokens: 500, messages, tools });
    for (const part of answer.content) {
      if (part.type === "tool_use" && (await confirm({ message: (part.input as any).line }))) {
        messages.push({ role: "user", content: String(execSync((part.input as any).line)) });
      }
    }
  }
}
