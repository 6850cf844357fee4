import { BaseLlm } from "@google/adk";
import { modelCall } from "./never-stops.mjs";

// For a loop that spins without reaching the model: its laps are counted instead.
export { countCall as countLap } from "./never-stops.mjs";

class FakeLlm extends BaseLlm {
  constructor(behaviour) {
    super({ model: "fake" });
    this.behaviour = behaviour;
  }

  async *generateContentAsync({ toolsDict }, _stream, signal) {
    const { input = {}, slow, text = "Still working." } = this.behaviour;
    await modelCall({ slow, signal });
    const [name] = Object.keys(toolsDict);
    yield { content: { role: "model", parts: [name ? { functionCall: { name, args: input } } : { text }] } };
  }
}

/** A model that calls the first tool on offer with `input`, on every turn. With no tools, it says `text`. */
export const fakeModel = (behaviour = {}) => new FakeLlm(behaviour);
