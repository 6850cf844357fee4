import { setTracingDisabled, Usage } from "@openai/agents";
import { modelCall } from "./never-stops.mjs";

setTracingDisabled(true);

/** A model that calls the first tool on offer with `input`, on every turn. */
export function fakeModel({ input = {}, slow } = {}) {
  async function getResponse({ tools: [tool], signal }) {
    const callId = `call_${await modelCall({ slow, signal })}`;
    const call =
      tool.type === "shell"
        ? { type: "shell_call", action: input }
        : { type: "function_call", name: tool.name, arguments: JSON.stringify(input) };
    return { usage: new Usage(), output: [{ ...call, callId, status: "completed" }] };
  }
  async function* getStreamedResponse(request) {
    yield { type: "response_done", response: { id: "response", ...(await getResponse(request)) } };
  }
  return { getResponse, getStreamedResponse };
}
