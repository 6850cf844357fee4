import { Effect } from "effect";
import OpenAI from "openai";

const client = new OpenAI();
const ask = (task) => Effect.promise(() => client.chat.completions.create({ model: "m", messages: task.messages }));

// The results are as many as the tasks, although only the library knows that.
export const drains = (tasks) =>
  Effect.gen(function* () {
    const pending = new Map(tasks);
    while (pending.size > 0) {
      const ready = [...pending.values()].filter((task) => task.needs.every((id) => !pending.has(id)));
      if (ready.length === 0) return "a cycle";
      const finished = yield* Effect.forEach(ready, (task) => ask(task).pipe(Effect.as(task.id)));
      for (const id of finished) pending.delete(id);
    }
  });
