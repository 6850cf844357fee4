// Each function's name starts with the bound of its cycle. Their totals are worked out on each lap.
import OpenAI from "openai";
const client = new OpenAI();
async function ask(messages: any[]) {
  return await client.chat.completions.create({ model: "m", messages });
}
class Tracker {
  private usages: any[] = [];
  private steps = 0;
  track(usage: any) { this.usages.push(usage); this.steps++; }
  total() { return this.usages.reduce((sum, one) => { sum.tokens += one.total_tokens; return sum; }, { tokens: 0 }); }
  added() { let sum = 0; for (const one of this.usages) sum += one.total_tokens; return sum; }
  stats() { return { steps: this.steps }; }
  all() { return this.usages; }
}
export async function unproven_reduced(m: any[]) {
  const tracker = new Tracker();
  while (tracker.total().tokens < 10000) {
    const reply = await ask(m);
    tracker.track(reply.usage);
    if (!reply.choices[0].message.tool_calls) return;
  }
}
export async function unproven_added(m: any[]) {
  const tracker = new Tracker();
  while (tracker.added() < 10000) {
    const reply = await ask(m);
    tracker.track(reply.usage);
    if (!reply.choices[0].message.tool_calls) return;
  }
}
export async function capped_field_of_a_result(m: any[]) {
  const tracker = new Tracker();
  while (tracker.stats().steps < 10) {
    const reply = await ask(m);
    tracker.track(reply.usage);
    if (!reply.choices[0].message.tool_calls) return;
  }
}
export async function capped_size_of_a_result(m: any[]) {
  const tracker = new Tracker();
  while (tracker.all().length < 10) {
    const reply = await ask(m);
    tracker.track(reply.usage);
    if (!reply.choices[0].message.tool_calls) return;
  }
}
async function askAndTrack(m: any[], context: any) { const reply = await ask(m); context.tracker.track(reply.usage); return reply; }
export async function unproven_handed(m: any[], old?: any) {
  const context = { tracker: old?.tracker || new Tracker() };
  while (context.tracker.total().tokens < 10000) {
    const reply = await askAndTrack(m, context);
    if (!reply.choices[0].message.tool_calls) return;
  }
}
