import { useChat } from "@ai-sdk/react";
import Anthropic from "@anthropic-ai/sdk";
import { BedrockRuntimeClient, ConverseCommand } from "@aws-sdk/client-bedrock-runtime";
import { generateText, lastAssistantMessageIsCompleteWithApprovalResponses, stepCountIs } from "ai";

export class Assistant {
  private messages: Anthropic.MessageParam[] = [];
  private turns = 0;

  constructor(private client: Anthropic) {}

  private send() {
    return this.client.messages.create({ model: "sonnet", max_tokens: 512, messages: this.messages });
  }

  async doWhile() {
    let reply;
    do { // expect: AGC006
      reply = await this.send();
    } while (reply.stop_reason === "tool_use");
  }

  async switched() {
    outer: for (;;) { // expect: AGC006
      const reply = await this.send();
      switch (reply.stop_reason) {
        case "tool_use":
          break;
        default:
          break outer;
      }
    }
  }

  async streamed() {
    while (true) { // expect: AGC006
      const stream = this.client.messages.stream({ model: "sonnet", max_tokens: 512, messages: this.messages });
      let usesTools = false;
      for await (const event of stream) {
        if (event.type === "content_block_start") usesTools = true;
      }
      if (!usesTools) break;
    }
  }

  async filtered() {
    while (true) { // expect: AGC006
      const { content } = await this.send();
      const uses = content.filter((block) => block.type === "tool_use");
      if (uses.length === 0) return content;
    }
  }

  async cancellable(signal: AbortSignal) {
    while (!signal.aborted) {
      if ((await this.send()).stop_reason !== "tool_use") break;
    }
  }

  async postIncrement() {
    while (this.turns++ < 10) {
      if ((await this.send()).stop_reason !== "tool_use") break;
    }
  }

  async stepsBack() {
    for (let turn = 0; turn < 10; turn++) { // expect: AGC006
      if ((await this.send()).stop_reason === "tool_use") turn--;
      else break;
    }
  }

  async recursive(): Promise<void> {
    if ((await this.send()).stop_reason === "tool_use") await this.recursive(); // expect: AGC006
  }

  async recursiveWithOptions({ depth = 0 } = {}): Promise<void> {
    if (depth >= 8) return;
    if ((await this.send()).stop_reason === "tool_use") await this.recursiveWithOptions({ depth: depth + 1 });
  }

  async retried() {
    for (;;) {
      try {
        return await this.send();
      } catch (error) {
        if (error.status !== 429) throw error;
      }
    }
  }

  async each(prompts: string[]) {
    for (let index = 0; index < prompts.length; index++) await this.send();
  }
}

export async function oneStepAtATime(model, tools, messages) {
  while (true) { // expect: AGC006
    const result = await generateText({ model, tools, messages });
    messages.push(...result.response.messages);
    if (result.finishReason !== "tool-calls") break;
  }
}

export async function manyStepsAtATime(model, tools, messages) {
  while (true) { // expect: AGC005
    const result = await generateText({ model, tools, messages, stopWhen: stepCountIs(5) });
    if (result.finishReason !== "tool-calls") break;
  }
}

export async function bedrock(messages) {
  const client = new BedrockRuntimeClient({});
  while ((await client.send(new ConverseCommand({ modelId: "nova", messages }))).stopReason === "tool_use") {} // expect: AGC006
}

export async function fetched(messages) {
  while (true) { // expect: AGC006
    const response = await fetch("https://api.openai.com/v1/chat/completions", { body: JSON.stringify({ messages }) });
    if (!response.ok) throw new Error("failed");
    const { choices } = await response.json();
    if (!choices[0].message.tool_calls) return;
  }
}

export async function readsAStream(messages) {
  const response = await fetch("https://api.openai.com/v1/chat/completions", { body: JSON.stringify({ messages }) });
  const reader = response.body.getReader();
  while (!(await reader.read()).done) {}
}

export const useApprovals = () => useChat({ sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses });
export const useShortChat = () => useChat({ sendAutomaticallyWhen: ({ messages }) => messages.length < 20 });
