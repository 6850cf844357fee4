import { modelCall } from "./never-stops.mjs";

/** A language model that calls `tool`, or else the first tool on offer, on every step. */
export function fakeModel({ tool, input = {}, slow } = {}) {
  async function doGenerate({ tools, abortSignal }) {
    const toolCallId = `call_${await modelCall({ slow, signal: abortSignal })}`;
    return {
      content: [{ type: "tool-call", toolCallId, toolName: tool ?? tools[0].name, input: JSON.stringify(input) }],
      finishReason: { unified: "tool-calls", raw: "tool_calls" },
      usage: { inputTokens: { total: 100 }, outputTokens: { total: 10 } },
      warnings: [],
    };
  }
  async function doStream(options) {
    const { content, warnings, ...ending } = await doGenerate(options);
    const parts = [{ type: "stream-start", warnings }, ...content, { type: "finish", ...ending }];
    return { stream: ReadableStream.from(parts) };
  }
  return { specificationVersion: "v4", provider: "fake", modelId: "fake", supportedUrls: {}, doGenerate, doStream };
}
