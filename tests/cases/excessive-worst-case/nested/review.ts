import { generateText, stepCountIs } from "ai";

export async function review(model, tools, prompt) {
  for (let round = 0; round < 10; round++) {
    await generateText({ model, tools, prompt, stopWhen: stepCountIs(50) });
  }
  for (let round = 0; round < 11; round++) { // expect: AGC009
    await generateText({ model, tools, prompt, stopWhen: stepCountIs(50) });
  }
}
