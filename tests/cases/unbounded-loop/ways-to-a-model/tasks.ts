// Each lap hands its request to a runner that the source does not show.
import OpenAI from "openai";

export async function solve(session: any, messages: any[]) {
  while (true) { // expect: AGC006
    const plan = await session.appendAndRun({
      type: "Planning",
      executor: async () => new OpenAI().chat.completions.create({ model: "m", messages }),
    });
    if (!plan.choices[0].message.tool_calls) return;
  }
}
