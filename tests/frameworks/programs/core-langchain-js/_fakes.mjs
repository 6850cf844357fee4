import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage } from "@langchain/core/messages";
import { modelCall } from "./never-stops.mjs";

class FakeChatModel extends BaseChatModel {
  constructor(behaviour) {
    super({});
    this.behaviour = behaviour;
  }

  _llmType() {
    return "fake";
  }

  bindTools() {
    return this;
  }

  async _generate(_messages, { signal }) {
    const { tool = "clock", input = {}, slow, text = "Still working." } = this.behaviour;
    const id = `call_${await modelCall({ slow, signal })}`;
    const message = new AIMessage({ content: text, tool_calls: [{ id, name: tool, args: input }] });
    return { generations: [{ text: message.text, message }] };
  }
}

/** A chat model that calls `tool` (by default `clock`) with `input`, on every turn. */
export const fakeModel = (behaviour = {}) => new FakeChatModel(behaviour);
