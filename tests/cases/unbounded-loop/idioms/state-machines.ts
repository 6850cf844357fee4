// Each function's name starts with the bound of its cycle.
import OpenAI from "openai";
const client = new OpenAI();
async function ask(messages: any[]) {
  return (await client.chat.completions.create({ model: "m", messages })).choices[0].message;
}
export async function endless_labelled(m: any[]) {
  outer: for (;;) { for (const call of (await ask(m)).tool_calls) { if (call.id) continue outer; } break; } // expect: AGC006
}
export async function endless_switch(m: any[]) {
  let state = "think";
  while (state !== "done") { // expect: AGC006
    switch (state) {
      case "think": state = (await ask(m)).tool_calls ? "act" : "done"; break;
      case "act": m.push(1); state = "think"; break;
    }
  }
}
export async function endless_includes(m: any[]) {
  let reason = "";
  while (!["stop", "length"].includes(reason)) reason = (await ask(m)).content; // expect: AGC006
}
export async function capped_includes(m: any[]) {
  let state = "go", n = 0;
  while (!["stop", "length"].includes(state)) { await ask(m); if (++n > 5) state = "length"; }
}
enum Phase { Think, Act, Done }
export async function endless_enumeration(m: any[]) {
  let phase = Phase.Think;
  while (phase !== Phase.Done) { // expect: AGC006
    if (phase === Phase.Think) phase = (await ask(m)).tool_calls ? Phase.Act : Phase.Done;
    else phase = Phase.Think;
  }
}
export async function capped_enumeration(m: any[]) {
  let phase = Phase.Think, n = 0;
  while (phase !== Phase.Done) {
    if (phase === Phase.Think) phase = (await ask(m)).tool_calls ? Phase.Act : Phase.Done;
    else phase = ++n < 5 ? Phase.Think : Phase.Done;
  }
}
