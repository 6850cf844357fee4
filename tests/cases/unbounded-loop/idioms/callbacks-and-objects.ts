// Each function's name starts with the bound of its cycle.
import { exec } from "node:child_process";
import { EventEmitter } from "node:events";
import OpenAI from "openai";

const client = new OpenAI();
async function ask(text = "") { return (await client.chat.completions.create({ model: text, messages: [] })).choices[0].message; }

export async function endless_default_in_a_pattern({ callModel = ask } = {}) {
  while ((await callModel()).tool_calls) {} // expect: AGC006
}
export async function endless_command_in_a_promise() {
  while ((await ask()).content) await new Promise((resolve) => exec("make", resolve)); // expect: AGC006
}
export async function unproven_matches_of_a_pattern(text: string) {
  const pattern = /\w+/g;
  let match;
  while ((match = pattern.exec(text))) await ask(match[0]);
}
export async function unproven_days() {
  for (const day = new Date(0); day < new Date(1e9); day.setDate(day.getDate() + 1)) await ask();
}
export async function unproven_models_not_yet_tried(models: string[]) {
  const tried = new Set<string>();
  while (true) {
    const model = models.find((one) => !tried.has(one));
    if (!model) return;
    tried.add(model);
    if ((await ask(model)).content) return;
  }
}
export async function unproven_watchdog() {
  setTimeout(() => process.exit(1), 60_000);
  while ((await ask()).tool_calls) {}
}
export function unproven_interval() {
  const timer = setInterval(async () => { if (!(await ask()).tool_calls) clearInterval(timer); }, 1000);
}
export function endless_listener_that_emits_its_event() {
  const bus = new EventEmitter();
  bus.on("turn", async () => { if ((await ask()).tool_calls) bus.emit("turn"); }); // expect: AGC006
  bus.emit("turn");
}
export function capped_listener_that_counts() {
  const bus = new EventEmitter();
  let turns = 0;
  bus.on("turn", async () => { if (++turns <= 5 && (await ask()).tool_calls) bus.emit("turn"); });
  bus.emit("turn");
}
export function listens_to_another_emitter(input: EventEmitter, output: EventEmitter) {
  input.on("message", async () => output.emit("message", await ask()));
}
export function listens_once(bus: EventEmitter) {
  bus.once("turn", async () => { if ((await ask()).tool_calls) bus.emit("turn"); });
}
export function answers_on_a_socket(socket: any) {
  socket.on("message", async () => socket.emit("message", await ask()));
}
export function endless_agent_that_is_an_emitter() {
  return class extends EventEmitter {
    constructor() { super(); this.on("result", () => this.step()); } // allow: AGC006
    async step() { if ((await ask()).tool_calls) this.emit("result"); } // expect: AGC006
  };
}
