// Each function's name starts with the bound of its cycle. A generator and its reader take turns.

import OpenAI from "openai";
const client = new OpenAI();
const ask = async () => (await client.chat.completions.create({ model: "m", messages: [] })).choices[0].message;

async function* step(state: { steps: number }) {
  if (++state.steps > 9) {
    yield { type: "limit" };
    return false;
  }
  const reply = await ask();
  yield { type: "text", text: reply.content };
  return Boolean(reply.tool_calls);
}
async function* relay(state: { steps: number }) {
  const more = yield* step(state);
  if (!more) yield { type: "done" };
}

export async function capped_by_an_event() {
  const state = { steps: 0 };
  while (true) {
    for await (const { type } of step(state)) {
      if (type === "limit") return;
    }
  }
}

export async function capped_by_what_a_delegate_returns() {
  const state = { steps: 0 };
  turns: while (true) {
    const events = relay(state);
    for await (const event of events) {
      switch (event.type) {
        case "done":
          break turns;
        default:
          console.log(event);
      }
    }
  }
}

export async function endless_as_only_the_switch_is_left() {
  const state = { steps: 0 };
  while (true) { // expect: AGC006
    for await (const event of step(state)) {
      switch (event.type) {
        case "limit":
          break;
      }
    }
    if (!(await ask()).tool_calls) return;
  }
}
