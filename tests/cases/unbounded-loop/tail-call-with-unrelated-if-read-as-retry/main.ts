import Anthropic from "@anthropic-ai/sdk";

const api = new Anthropic();
const ask = (messages: any[]) => api.messages.create({ model: "m", max_tokens: 500, messages });

export async function planMenu(notes: any[], chatty: boolean) {
  let answer = await ask(notes);
  while (true) { // expect: AGC006
    if (answer.stop_reason !== "tool_use") break;
    if (chatty) console.log("one more round");
    answer = await ask(notes);
  }
}

export async function planMenuBounded(notes: any[], chatty: boolean) {
  let answer = await ask(notes);
  for (let round = 0; round < 12; round++) {
    if (answer.stop_reason !== "tool_use") break;
    if (chatty) console.log("one more round");
    answer = await ask(notes);
  }
}
