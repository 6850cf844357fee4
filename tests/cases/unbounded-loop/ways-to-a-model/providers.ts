import { createOpenAI } from "@ai-sdk/openai";

export async function solve(prompt: any[]) {
  while (true) { // expect: AGC006
    const result = await createOpenAI()("m").doGenerate({ prompt });
    if (result.finishReason !== "tool-calls") return;
  }
}

export async function settle(pending: Map<string, any>) {
  while (pending.size > 0) {
    for (const [id, prompt] of pending) {
      await createOpenAI()("m").doGenerate({ prompt });
      pending.delete(id);
    }
  }
}
