import { modelCall } from "./never-stops.mjs";

/** Registers a model that calls the first tool on offer on every turn. With no tools, it talks. */
export function fakeModel(ai, { input = {}, slow } = {}) {
  return ai.defineModel({ apiVersion: "v2", name: "fake", supports: { tools: true } }, async ({ tools }, { abortSignal }) => {
    const ref = String(await modelCall({ slow, signal: abortSignal }));
    const part = tools?.length ? { toolRequest: { name: tools[0].name, ref, input } } : { text: "Still working." };
    return { message: { role: "model", content: [part] }, finishReason: "stop" };
  });
}
