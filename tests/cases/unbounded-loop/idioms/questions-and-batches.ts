// Each function's name starts with the bound of its cycle.
import * as readline from "node:readline";
import OpenAI from "openai";
const client = new OpenAI();
async function ask(messages: any[]) {
  return (await client.chat.completions.create({ model: "m", messages })).choices[0].message;
}
export async function capped_local_prompt(m: any[]) {
  const rl = readline.createInterface({ input: process.stdin });
  const prompt = (query: string): Promise<string> => new Promise((resolve) => rl.question(query, resolve));
  while (true) {
    m.push(await prompt("You"));
    await ask(m);
  }
}
function question(rl: readline.Interface, prompt: string): Promise<string> {
  return new Promise((resolve) => { rl.question(prompt, resolve); });
}
function createReadline(): readline.Interface { return readline.createInterface({ input: process.stdin }); }
export async function capped_typed(m: any[]) {
  const rl = createReadline();
  while (true) {
    m.push(await question(rl, "You"));
    await ask(m);
  }
}
function promptUser(message: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const rl = readline.createInterface({ input: process.stdin });
    rl.question(message, (answer) => { rl.close(); resolve(answer); });
    rl.on("SIGINT", async () => { rl.close(); });
  });
}
export async function capped_own_interface(m: any[]) {
  while (true) {
    try {
      m.push(await promptUser("You"));
      await ask(m);
    } catch (error) { console.log(error); }
  }
}
export async function unproven_splice_by_the_model(todo: any[]) {
  while (todo.length) {
    const done = (await ask(todo)).tool_calls.length;
    todo.splice(0, done);
  }
}
export async function capped_splice_batch(todo: any[]) {
  const size = 5;
  while (todo.length) await ask(todo.splice(0, size));
}
export async function unproven_slice_by_the_model(todo: any[]) {
  while (todo.length) {
    const done = (await ask(todo)).tool_calls.length;
    todo = todo.slice(done);
  }
}
export async function unproven_text_counter(m: any[]) {
  let n: any = "";
  while (n !== 10) { n += 1; if (!(await ask(m)).tool_calls) return; }
}
export async function unproven_text_counter_less(m: any[]) {
  let n: any = "turn";
  while (true) { n += 1; if (n > 10) return; if (!(await ask(m)).tool_calls) return; }
}
export async function endless_question_not_awaited(m: any[]) {
  while (true) { // expect: AGC006
    promptUser("You");
    await ask(m);
  }
}
function askUser(rl: readline.Interface): Promise<string> {
  return new Promise((resolve) => {
    rl.question("You", resolve);
    setTimeout(() => resolve("go on"), 1000);
  });
}
export async function unproven_question_or_timer(m: any[]) {
  const rl = createReadline();
  while (true) {
    m.push(await askUser(rl));
    await ask(m);
  }
}
