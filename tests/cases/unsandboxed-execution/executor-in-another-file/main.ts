import OpenAI from "openai";
import { carryOut, fromKit } from "./executor";

export async function work(messages: any[]) {
  for (let turn = 0; turn < 9; turn++) {
    const { message } = (await new OpenAI().chat.completions.create({ model: "m", messages })).choices[0];
    for (const call of message.tool_calls ?? []) {
      const given = JSON.parse(call.function.arguments);
      messages.push((await carryOut(call.function.name, given)) ?? (await fromKit(call.function.name, given)));
    }
  }
}
