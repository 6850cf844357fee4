// outcome: stops AbortError
// hard-stop: 1000
import { Codex } from "@openai/codex-sdk";
import { offline } from "./_fakes.mjs";

const thread = new Codex(await offline({ slow: true })).startThread({ skipGitRepoCheck: true });
await thread.run("Go.", { signal: AbortSignal.timeout(8000) });
