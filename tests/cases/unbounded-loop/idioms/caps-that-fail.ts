// Each function's name starts with the bound of its cycle. All seem to have a cap.
import OpenAI from "openai";
import readline from "node:readline/promises";
import rl0 from "node:readline";
const client = new OpenAI();
const rl = readline.createInterface({ input: process.stdin });
const old = rl0.createInterface({ input: process.stdin });
const ask = async (messages) => (await client.chat.completions.create({ model: "m", messages })).choices[0].message;
export async function endless_foreach_return(m) {
  let n = 0;
  while (true) { const r = await ask(m); if (!r.tool_calls) return; r.tool_calls.forEach(() => { if (++n > 10) return; }); } // expect: AGC006
}
export async function endless_switch_break(m) {
  let n = 0;
  while (true) { const r = await ask(m); if (!r.tool_calls) return; switch (r.role) { default: if (++n > 10) break; } } // expect: AGC006
}
export async function endless_postfix(m) {
  let n = 0;
  while (n < 10) { n = n++; if (!(await ask(m)).tool_calls) return; } // expect: AGC006
}
export async function endless_postfix_arg(m, depth = 0) {
  if (depth > 5) return;
  if ((await ask(m)).tool_calls) await endless_postfix_arg(m, depth++); // expect: AGC006
}
export async function endless_nan(m) {
  let n;
  while (true) { n++; if (n > 10) return; if (!(await ask(m)).tool_calls) return; } // expect: AGC006
}
export async function endless_shadow(m) {
  let n = 0;
  while (n < 10) { let n = 0; n++; if (!(await ask(m)).tool_calls) return; } // expect: AGC006
}
export async function endless_unawaited_question(m) {
  while (true) { rl.question("> "); if (!(await ask(m)).tool_calls) return; } // expect: AGC006
}
export async function unproven_callback_question(m) {
  while (true) { old.question("> ", (a) => m.push(a)); if (!(await ask(m)).tool_calls) return; }
}
export async function unproven_race_question(m) {
  while (true) { await Promise.race([rl.question("> "), new Promise((r) => setTimeout(r, 100))]); if (!(await ask(m)).tool_calls) return; }
}
async function allowed(n) { return n < 10; }
export async function endless_promise_truthy(m) {
  let n = 0;
  while (allowed(n++)) { if (!(await ask(m)).tool_calls) return; } // expect: AGC006
}
async function guard(n) { if (n > 10) throw new Error("x"); }
export async function endless_caught_guard(m) {
  let n = 0;
  while (true) { await guard(++n).catch(() => {}); if (!(await ask(m)).tool_calls) return; } // expect: AGC006
}
export async function endless_length_reset(m) {
  while (m.length < 100) { const r = await ask(m); m.push(r); if (!r.tool_calls) return; if (m.length > 50) m.length = 10; } // expect: AGC006
}
export async function endless_splice(m) {
  while (m.length < 100) { const r = await ask(m); m.push(r); if (!r.tool_calls) return; m.splice(0, 1); } // expect: AGC006
}
export async function endless_splice_insert(plan) {
  while (plan.length) { const r = await ask(plan[0]); plan.splice(0, 1, ...r.tool_calls); } // expect: AGC006
}
export async function endless_empty_array(m) {
  const todo = [1];
  while (todo) { todo.pop(); if (!(await ask(m)).tool_calls) return; } // expect: AGC006
}
export async function unproven_destructured_copy(state) {
  while (state.turn < 10) { let { turn } = state; turn++; if (!(await ask(state)).tool_calls) return; }
}
export async function endless_react(m, [turns, setTurns]) {
  while (turns < 10) { setTurns(turns + 1); if (!(await ask(m)).tool_calls) return; } // expect: AGC006
}
export async function endless_units(m) {
  const start = Date.now();
  while (Date.now() - start > -1) { if (!(await ask(m)).tool_calls) return; } // expect: AGC006
}
export async function unproven_cleared(m) {
  const c = new AbortController();
  let t;
  while (!c.signal.aborted) { clearTimeout(t); t = setTimeout(() => c.abort(), 60000); if (!(await ask(m)).tool_calls) return; }
}
export async function unproven_idle(m) {
  const c = new AbortController();
  const t = setTimeout(() => c.abort(), 60000);
  while (!c.signal.aborted) { t.refresh(); if (!(await ask(m)).tool_calls) return; }
}
export async function endless_zero_or(m, { max = 0 } = {}) {
  for (let n = 0; n < (max || Infinity); n++) { if (!(await ask(m)).tool_calls) return; } // expect: AGC006
}
endless_zero_or([]);
export async function unproven_optional_call(m, hooks = {}) {
  while (true) { await hooks.confirm?.(); if (!(await ask(m)).tool_calls) return; }
}
export async function endless_string(m) {
  let n = "0";
  while (n.length < 0 || true) { n += 1; if (!(await ask(m)).tool_calls) return; } // expect: AGC006
}
export async function capped_executor(m) {
  while (true) { await ask(await new Promise((resolve) => old.question("> ", resolve))); }
}
export async function capped_executor_block(m) {
  while (true) { await ask(await new Promise((resolve) => { old.question("> ", (a) => resolve(a)); })); }
}
export async function capped_awaited_guard(m) {
  let n = 0;
  while (true) { await guard(++n); if (!(await ask(m)).tool_calls) return; }
}
export async function capped_postfix(m) {
  let left = 10;
  while (left-- > 0) { if (!(await ask(m)).tool_calls) return; }
}
