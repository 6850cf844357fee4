import { modelCall } from "./never-stops.mjs";

/** A language model that calls `tool`, or else the first tool on offer, on every step. With no tools, it talks. */
export function fakeModel({ tool, input = {}, slow } = {}) {
  async function doGenerate({ tools, abortSignal }) {
    const toolCallId = `call_${await modelCall({ slow, signal: abortSignal })}`;
    const toolName = tool ?? tools?.[0]?.name;
    const call = { type: "tool-call", toolCallId, toolName, input: JSON.stringify(input) };
    return {
      content: [toolName ? call : { type: "text", text: "Still working." }],
      finishReason: { unified: toolName ? "tool-calls" : "stop" },
      usage: { inputTokens: { total: 100 }, outputTokens: { total: 10 } },
      warnings: [],
    };
  }
  async function doStream(options) {
    const { content, warnings, ...ending } = await doGenerate(options);
    const parts = [{ type: "stream-start", warnings }, ...content, { type: "finish", ...ending }];
    return { stream: ReadableStream.from(parts) };
  }
  return { specificationVersion: "v3", provider: "fake", modelId: "fake", supportedUrls: {}, doGenerate, doStream };
}
