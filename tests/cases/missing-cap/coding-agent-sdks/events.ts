import { Codex } from "@openai/codex-sdk";

const { events } = await new Codex().startThread().runStreamed("Rename the chapters");
let seen = 0;
for await (const event of events) {
  if (++seen >= 100) break;
}
