// outcome: runs-on
import { Codex } from "@openai/codex-sdk";
import { offline } from "./_fakes.mjs";

const thread = new Codex(await offline()).startThread({ skipGitRepoCheck: true });
await thread.run("Go."); // expect: AGC001
