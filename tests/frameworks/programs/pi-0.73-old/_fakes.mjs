import { createAssistantMessageEventStream } from "@mariozechner/pi-ai";
import { modelCall } from "./never-stops.mjs";

const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
export const model = { id: "m", name: "m", api: "fake", provider: "fake", input: ["text"], cost, contextWindow: 1e9, maxTokens: 100 };

export const clock = {
  name: "clock",
  label: "Clock",
  description: "Give the time",
  parameters: { type: "object", properties: {} },
  execute: async () => ({ content: [{ type: "text", text: "noon" }], details: {} }),
};

/** Stands in for a provider, and calls `name` on every turn. */
export function neverStops({ name = "clock", input = {}, slow } = {}) {
  return (_model, _context, { signal } = {}) => {
    const events = createAssistantMessageEventStream();
    const usage = { ...cost, totalTokens: 0, cost: { ...cost, total: 0 } };
    const reply = { role: "assistant", api: "fake", provider: "fake", model: "m", usage, timestamp: Date.now() };
    modelCall({ slow, signal }).then(
      (number) => {
        const content = [{ type: "toolCall", id: `call_${number}`, name, arguments: input }];
        events.push({ type: "done", reason: "toolUse", message: { ...reply, content, stopReason: "toolUse" } });
      },
      () => events.push({ type: "error", reason: "aborted", error: { ...reply, content: [], stopReason: "aborted" } }),
    );
    return events;
  };
}
