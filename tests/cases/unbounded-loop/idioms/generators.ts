// Each function's name starts with the bound of its cycle. A generator runs only as far as it is read.
import OpenAI from "openai";
const client = new OpenAI();
const ask = async (messages) => (await client.chat.completions.create({ model: "m", messages })).choices[0].message;

async function* endless_steps(m) {
  while (true) yield await ask(m); // expect: AGC006
}
export async function readUntilTheModelIsDone(m) {
  for await (const reply of endless_steps(m)) if (!reply.tool_calls) break;
}

async function* capped_steps(m) {
  while (true) yield await ask(m);
}
export async function readFive(m) {
  let turns = 0;
  for await (const reply of capped_steps(m)) if (++turns > 5 || !reply.tool_calls) break;
}
