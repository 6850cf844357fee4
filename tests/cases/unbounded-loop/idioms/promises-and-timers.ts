// Each function's name starts with the bound of its cycle. Promises that nothing awaits, `?.`, timers and clocks.
import inquirer from "inquirer";
import * as readline from "node:readline/promises";
import OpenAI from "openai";
import * as vscode from "vscode";

const client = new OpenAI();
const rl = readline.createInterface({ input: process.stdin });
async function ask() { return (await client.chat.completions.create({ model: "m", messages: [] })).choices[0].message; }
async function check(n: number) { if (n > 10) throw new Error("limit"); }
function question() { return rl.question("> "); }
async function answer() { return await rl.question("> "); }
class Guard { n = 0; tick() { if (++this.n > 10) throw new Error("limit"); } }

export async function unproven_optional_guard(guard?: Guard) {
  while (true) { guard?.tick(); if (!(await ask()).tool_calls) break; }
}

export async function unproven_guard_on_one_branch(on: boolean) {
  const guard = on ? new Guard() : undefined;
  while (true) { guard?.tick(); if (!(await ask()).tool_calls) break; }
}

export async function capped_guard_that_is_there() {
  const guard = new Guard();
  while (true) { guard?.tick(); if (!(await ask()).tool_calls) break; }
}

export async function unproven_optional_question() {
  const rl = process.stdin.isTTY ? readline.createInterface({ input: process.stdin }) : null;
  while (true) { await rl?.question("?"); if (!(await ask()).tool_calls) break; }
}

export async function unproven_count_in_a_skipped_call(log?: (n: number) => void) {
  let n = 0;
  while (n < 10) { log?.(n++); if (!(await ask()).tool_calls) break; }
}

export async function endless_optional_log(log?: (s: string) => void) {
  while (true) { log?.("x"); if (!(await ask()).tool_calls) break; } // expect: AGC006
}

export async function unproven_timer_cleared_by_an_answer() {
  const c = new AbortController();
  const t = setTimeout(() => c.abort(), 60000);
  while (!c.signal.aborted) { const r = await ask(); clearTimeout(t); if (!r.tool_calls) break; }
}

export async function capped_timer_cleared_afterwards() {
  const c = new AbortController();
  const t = setTimeout(() => c.abort(), 60000);
  try { while (!c.signal.aborted) { if (!(await ask()).tool_calls) break; } } finally { clearTimeout(t); }
}

export async function capped_timer_cleared_on_leaving() {
  const c = new AbortController();
  const t = setTimeout(() => c.abort(), 60000);
  while (!c.signal.aborted) { if (!(await ask()).tool_calls) { clearTimeout(t); break; } }
}

export async function endless_signal_of_one_request() {
  const signal = AbortSignal.timeout(60000);
  while (true) { // expect: AGC006
    try { await client.chat.completions.create({ model: "m", messages: [] }, { signal }); } catch {}
    if (!(await ask()).tool_calls) break;
  }
}

export async function capped_signal_of_the_only_request() {
  const signal = AbortSignal.timeout(60000);
  while (true) {
    try { const r = await client.chat.completions.create({ model: "m", messages: [] }, { signal }); if (!r.choices) break; } catch { continue; }
  }
}

export async function unproven_deadline_of_another_clock() {
  const deadline = Date.now() + 60000;
  while (performance.now() < deadline) { if (!(await ask()).tool_calls) break; }
}

export async function endless_date_that_is_no_clock() { const end = new Date(Date.now() + 6e4); while (new Date(0) < end) { if (!(await ask()).tool_calls) break; } } // expect: AGC006

export async function unproven_rounded_step() {
  let n = 0;
  while (n < 10) { n = Math.floor(n + 0.5); if (!(await ask()).tool_calls) break; }
}

export async function capped_shift_until_undefined() {
  const models = ["a", "b"];
  while (true) { const m = models.shift(); if (!m) break; if (!(await ask()).tool_calls) break; }
}

export async function capped_shift_in_the_test(tasks: string[]) {
  let t;
  while ((t = tasks.shift())) { await ask(); }
}

export async function endless_shift_of_a_refilled_list(tasks: string[]) {
  let t;
  while ((t = tasks.shift())) { const r = await ask(); if (r.content) tasks.push(r.content); } // expect: AGC006
}

export async function endless_pop_of_the_last_reply(h: any[]) {
  while (true) { const r = await ask(); h.push(r); const last = h.pop(); if (!last.tool_calls) break; } // expect: AGC006
}

export async function endless_delete_of_an_element() { const h = [1, 2]; while (h.length > 0) { delete h[0]; if (!(await ask()).tool_calls) break; } } // expect: AGC006

export async function endless_notification() {
  while (true) { vscode.window.showWarningMessage("working"); if (!(await ask()).tool_calls) break; } // expect: AGC006
}

export async function endless_void_notification() {
  while (true) { void vscode.window.showInformationMessage("working"); if (!(await ask()).tool_calls) break; } // expect: AGC006
}

export async function capped_awaited_prompt() {
  while (true) { const a = await inquirer.prompt([]); if (a.stop) break; if (!(await ask()).tool_calls) break; }
}

export async function endless_void_check() { let n = 0; while (true) { void check(++n); if (!(await ask()).tool_calls) break; } } // expect: AGC006

export async function unproven_question_in_a_timer() { while (true) { setTimeout(async () => { await rl.question("q"); }, 0); if (!(await ask()).tool_calls) break; } }

export async function unproven_question_with_a_callback() { while (true) { rl.question("q").then((a) => console.log(a)); if (!(await ask()).tool_calls) break; } }

export async function endless_dropped_helper() { while (true) { question(); if (!(await ask()).tool_calls) break; } } // expect: AGC006

export async function unproven_kept_helper() { while (true) { const a = answer(); console.log(a); if (!(await ask()).tool_calls) break; } }

export async function unproven_collected_helper(ps: any[]) { while (true) { ps.push(answer()); if (!(await ask()).tool_calls) break; } }

export async function endless_void_helper() { while (true) { void answer(); if (!(await ask()).tool_calls) break; } } // expect: AGC006

export async function unproven_helper_with_a_callback() { while (true) { answer().then(console.log); if (!(await ask()).tool_calls) break; } }

export async function capped_promise_awaited_later() { while (true) { const a = answer(); await a; if (!(await ask()).tool_calls) break; } }

export async function capped_awaited_chain() { while (true) { await answer().then((x) => x.trim()); if (!(await ask()).tool_calls) break; } }

export async function capped_awaited_list() { while (true) { await Promise.all([answer()]); if (!(await ask()).tool_calls) break; } }

export async function unproven_timer_that_spares_a_run_under_way() {
  const c = new AbortController();
  let hasAnswered = false;
  setTimeout(() => { if (!hasAnswered) c.abort(); }, 10_000);
  while (!c.signal.aborted && (await ask()).tool_calls) hasAnswered = true;
}

export async function unproven_timer_of_a_handler() {
  const c = new AbortController();
  process.on("SIGINT", () => { setTimeout(() => c.abort(), 1_000); });
  while (!c.signal.aborted && (await ask()).tool_calls) {}
}

export async function capped_timer_in_a_promise() {
  const c = new AbortController();
  new Promise((_, reject) => setTimeout(() => { if (!c.signal.aborted) c.abort(); reject(); }, 10_000));
  while (!c.signal.aborted && (await ask()).tool_calls) {}
}

function giveUp(): never { throw new Error("limit"); }
export async function unproven_optional_way_out(isStrict: boolean) {
  const onLimit = isStrict ? giveUp : undefined;
  for (let n = 0; ; n++) { if (n > 10) onLimit?.(); if (!(await ask()).tool_calls) break; }
}
