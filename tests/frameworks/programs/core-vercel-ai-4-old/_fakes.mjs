import { modelCall } from "./never-stops.mjs";

/** A language model that calls the first tool on offer, on every step. */
export function fakeModel({ slow } = {}) {
  async function doGenerate({ mode, abortSignal }) {
    const toolCallId = `call_${await modelCall({ slow, signal: abortSignal })}`;
    return {
      toolCalls: [{ toolCallType: "function", toolCallId, toolName: mode.tools[0].name, args: "{}" }],
      finishReason: "tool-calls",
      usage: { promptTokens: 100, completionTokens: 10 },
      rawCall: { rawPrompt: null, rawSettings: {} },
    };
  }
  async function doStream(options) {
    const { toolCalls, rawCall, ...ending } = await doGenerate(options);
    const parts = [{ type: "tool-call", ...toolCalls[0] }, { type: "finish", ...ending }];
    return { stream: ReadableStream.from(parts), rawCall };
  }
  return { specificationVersion: "v1", provider: "fake", modelId: "fake", doGenerate, doStream };
}
