import { query } from "@anthropic-ai/claude-agent-sdk";
import { generateText, hasToolCall, tool } from "ai";

const search = tool({ execute: async () => "found" });
const done = tool({ execute: async () => "done" });

export function stopTools(model, tools) {
  generateText({ model, tools: { search }, stopWhen: hasToolCall("search") });
  generateText({ model, tools: { search }, stopWhen: hasToolCall("done") }); // expect: AGC002
  generateText({ model, tools: { search, done }, stopWhen: hasToolCall("done") }); // expect: AGC002
  generateText({ model, tools: { ...tools, done }, stopWhen: hasToolCall("done") }); // expect: AGC002
}

export function ownConditions(model, tools) {
  generateText({ model, tools, stopWhen: ({ steps }) => steps.length >= 12 });
  generateText({ model, tools, stopWhen: ({ steps }) => steps.length >= 1e9 }); // expect: AGC004
  generateText({ model, tools, stopWhen: ({ steps }) => steps.length >= Infinity }); // expect: AGC002
  generateText({ model, tools, stopWhen: ({ steps }) => steps.at(-1).usage.totalTokens > 200_000 });
}

export function misspelt(prompt) {
  query({ prompt, options: { maxTrns: 3 } }); // expect: AGC003
  query({ prompt, options: { maxTokens: 3, maxThinkingTokens: 3 } }); // expect: AGC001
}

export async function interruptsAtOnce(prompt) {
  const run = query({ prompt }); // expect: AGC001
  for await (const message of run) {
    await run.interrupt();
  }
}

export async function listsCommands(prompt) {
  for await (const message of query({ prompt })) {
    if (message.type === "system" && message.subtype === "init") return message.slash_commands;
  }
}

export async function notesTheSession(prompt, sessions) {
  for await (const message of query({ prompt })) { // expect: AGC001
    if (message.subtype === "init") sessions.push(message.session_id);
    if (message.type === "result") return message;
  }
}
