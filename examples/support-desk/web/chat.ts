// Answers customers with the Vercel AI SDK. This loop is capped.
import { stepCountIs, streamText, type ModelMessage, type ToolSet } from "ai";

export function chat(messages: ModelMessage[], tools: ToolSet) {
  return streamText({ model: "anthropic/claude-sonnet-4.5", messages, tools, stopWhen: stepCountIs(8) });
}
