// Each function's name starts with the bound of its cycle. What it tests may never get to the limit.

import OpenAI from "openai";
import * as readline from "readline/promises";
const client = new OpenAI();
const terminal = readline.createInterface({ input: process.stdin });
const ask = async () => (await client.chat.completions.create({ model: "m", messages: [] })).choices[0].message;

export async function endless_by_a_date_that_is_made_once(end: number) {
  const now = new Date();
  while (now.getTime() < end) { // expect: AGC006
    if (!(await ask()).tool_calls) return;
  }
}

export async function capped_by_a_date_that_is_made_anew(end: number) {
  while (new Date().getTime() < end) {
    if (!(await ask()).tool_calls) return;
  }
}

export async function endless_as_its_error_is_settled() {
  let turns = 0;
  const check = async () => {
    if (turns > 5) throw new Error("too many turns");
  };
  while ((await ask()).tool_calls) { // expect: AGC006
    turns++;
    await Promise.allSettled([check()]);
  }
}

export async function unproven_with_an_answer_by_default() {
  while ((await ask()).tool_calls) {
    await terminal.question("Go on?", { signal: AbortSignal.timeout(1000) }).catch(() => "y");
  }
}

function line() {
  return new Promise((resolve) => {
    const finish = (text: Buffer) => setTimeout(() => resolve(text), 0);
    setTimeout(() => process.stdout.write("> "), 0);
    process.stdin.on("data", finish);
  });
}
export async function unproven_with_a_line_editor_of_its_own() {
  while ((await line()) !== "exit") {
    if (!(await ask()).content) return;
  }
}
