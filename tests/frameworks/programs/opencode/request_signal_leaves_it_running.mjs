// outcome: runs-on
import { createOpencode } from "@opencode-ai/sdk";
import { offline } from "./_fakes.mjs";

const { client } = await createOpencode(await offline());
const path = { id: (await client.session.create({ body: { title: "Proof" } })).data.id };
const body = { parts: [{ type: "text", text: "Go." }] };
await client.session.prompt({ path, body, signal: AbortSignal.timeout(8000) }).catch(() => {}); // expect: AGC003
