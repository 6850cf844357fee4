import { query } from "@anthropic-ai/claude-agent-sdk";

function loadQuery() {
  return import("@anthropic-ai/claude-agent-sdk").then(({ query }) => query);
}

export async function lazily(prompt: string) {
  const ask = await loadQuery();
  for await (const message of ask({ prompt })) console.log(message); // expect: AGC001
  for await (const message of ask({ prompt, options: { maxTurns: 3 } })) console.log(message);
}

export class Runner {
  constructor(private start = query) {}

  async run(prompt: string) {
    for await (const message of this.start({ prompt })) console.log(message); // expect: AGC001
  }
}

function overloaded(config) {
  if (isPrepared(config)) return runPrepared(config);
  return query({ prompt: config.prompt, options: { maxTurns: config.maxTurns } });
}

export const prepared = () => overloaded({ prepared: true });
