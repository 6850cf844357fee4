// outcome: stops
// hard-stop: 1000
import { createOpencode } from "@opencode-ai/sdk";
import { offline } from "./_fakes.mjs";

const { client, server } = await createOpencode(await offline());
const path = { id: (await client.session.create({ body: { title: "Proof" } })).data.id };
const body = { parts: [{ type: "text", text: "Go." }] };
setTimeout(() => client.session.abort({ path }), 20_000);
await client.session.prompt({ path, body });
server.close();
