import Anthropic from "@anthropic-ai/sdk";
import { execSync } from "node:child_process";

function shell(input: { command: string }) { // expect: AGC104
  return execSync(input.command);
}

const tools = { shell };

export async function answer(client: Anthropic, messages: Anthropic.MessageParam[]) {
  const reply = await client.messages.create({ model: "m", max_tokens: 100, messages });
  for (const block of reply.content.filter((part) => part.type === "tool_use")) {
    tools[block.name as keyof typeof tools](block.input);
  }
}
