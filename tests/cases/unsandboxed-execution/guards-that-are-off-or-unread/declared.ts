import { execSync } from "child_process";
import OpenAI from "openai";

const tools = new Map();
tools.set("shell", { name: "shell", requiresConfirmation: true, handler: (input) => execSync(input.command) }); // expect: AGC104

export function needsAQuestion(name: string) {
  return tools.get(name).requiresConfirmation;
}

export async function turn(messages) {
  const reply = await new OpenAI().chat.completions.create({ model: "m", messages });
  for (const call of reply.choices[0].message.tool_calls) {
    tools.get(call.function.name).handler(JSON.parse(call.function.arguments));
  }
}
