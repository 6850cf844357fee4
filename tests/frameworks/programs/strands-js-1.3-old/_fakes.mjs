import { Model } from "@strands-agents/sdk";
import { modelCall } from "./never-stops.mjs";

class FakeModel extends Model {
  constructor(behaviour) {
    super();
    this.behaviour = behaviour;
  }

  getConfig() {
    return { modelId: "fake", contextWindowLimit: 1_000_000 };
  }

  async *stream(_messages, { toolSpecs }) {
    const { input = {}, slow } = this.behaviour;
    const toolUseId = `call_${await modelCall({ slow })}`;
    const name = toolSpecs?.[0]?.name;
    const call = { type: "toolUseInputDelta", input: JSON.stringify(input) };
    yield { type: "modelMessageStartEvent", role: "assistant" };
    yield { type: "modelContentBlockStartEvent", start: name && { type: "toolUseStart", name, toolUseId } };
    yield { type: "modelContentBlockDeltaEvent", delta: name ? call : { type: "textDelta", text: "Still working." } };
    yield { type: "modelContentBlockStopEvent" };
    yield { type: "modelMessageStopEvent", stopReason: name ? "toolUse" : "endTurn" };
    yield { type: "modelMetadataEvent", usage: { inputTokens: 100, outputTokens: 10, totalTokens: 110 } };
  }
}

/** A model that calls the first tool on offer with `input`, on every turn. With no tools, it talks. */
export const fakeModel = (behaviour = {}) => new FakeModel(behaviour);
