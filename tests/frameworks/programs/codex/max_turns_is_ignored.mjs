// outcome: runs-on
// hard-stop: 30
import { Codex } from "@openai/codex-sdk";
import { offline } from "./_fakes.mjs";

const thread = new Codex(await offline()).startThread({ skipGitRepoCheck: true });
await thread.run("Go.", { maxTurns: 3 }); // expect: AGC003
