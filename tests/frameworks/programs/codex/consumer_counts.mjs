// outcome: stops
import { Codex } from "@openai/codex-sdk";
import { offline } from "./_fakes.mjs";

const thread = new Codex(await offline({ slow: true })).startThread({ skipGitRepoCheck: true });
const { events } = await thread.runStreamed("Go.");
let seen = 0;
for await (const event of events) {
  if (++seen >= 10) break;
}
