// Each function's name starts with the bound of its cycle. The limit may be none at all, or can never be reached.
import OpenAI from "openai";

const client = new OpenAI();
async function goesOn() { return (await client.chat.completions.create({ model: "m", messages: [] })).choices[0].message.tool_calls; }

export async function unproven_default_of_infinity(most = Infinity) {
  for (let i = 0; i < most; i++) if (!(await goesOn())) break;
}
export async function capped_default_that_every_caller_replaces(most = Infinity) {
  for (let i = 0; i < most; i++) if (!(await goesOn())) break;
}
capped_default_that_every_caller_replaces(5);
export async function unproven_fallback_of_the_largest_integer(options: { most?: number }) {
  const most = options.most || Number.MAX_SAFE_INTEGER;
  for (let i = 0; i < most; i++) if (!(await goesOn())) break;
}
export async function unproven_converted_infinity() {
  const most = Number(process.env.MOST ?? Infinity);
  for (let i = 0; i < most; i++) if (!(await goesOn())) break;
}
export async function endless_shifted_limit() {
  for (let i = 0; i < 1 << 30; i++) if (!(await goesOn())) break; // expect: AGC004
}
export async function endless_power() {
  for (let i = 0; i < Math.pow(10, 9); i++) if (!(await goesOn())) break; // expect: AGC004
}
export async function endless_length_of_at_least_zero(tasks: string[]) {
  while (tasks.length >= 0) { tasks.shift(); if (!(await goesOn())) break; } // expect: AGC006
}
export async function endless_depth_that_starts_undefined(depth?: number) {
  if (depth! > 3) return;
  if (await goesOn()) await endless_depth_that_starts_undefined(depth! + 1); // expect: AGC006
}
endless_depth_that_starts_undefined();
