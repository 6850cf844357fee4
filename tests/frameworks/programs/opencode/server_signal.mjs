// outcome: stops
// hard-stop: 1000
import { createOpencode } from "@opencode-ai/sdk";
import { offline } from "./_fakes.mjs";

const stop = new AbortController();
const { client } = await createOpencode({ ...(await offline()), signal: stop.signal });
const path = { id: (await client.session.create({ body: { title: "Proof" } })).data.id };
const body = { parts: [{ type: "text", text: "Go." }] };
setTimeout(() => stop.abort(), 20_000);
await client.session.prompt({ path, body }).catch(() => {});
