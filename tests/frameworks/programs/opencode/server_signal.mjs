// outcome: stops
// hard-stop: 1000
import { createOpencode } from "@opencode-ai/sdk";
import { offline } from "./_fakes.mjs";

const { client } = await createOpencode({ ...(await offline()), signal: AbortSignal.timeout(20_000) });
const path = { id: (await client.session.create({ body: { title: "Proof" } })).data.id };
const body = { parts: [{ type: "text", text: "Go." }] };
await client.session.prompt({ path, body }).catch(() => {});
