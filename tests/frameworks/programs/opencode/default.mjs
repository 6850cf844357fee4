// outcome: runs-on
// timeout: 240
import { createOpencode } from "@opencode-ai/sdk";
import { offline } from "./_fakes.mjs";

const { client, server } = await createOpencode(await offline());
const path = { id: (await client.session.create({ body: { title: "Proof" } })).data.id };
const body = { parts: [{ type: "text", text: "Go." }] };
await client.session.prompt({ path, body }); // expect: AGC001
server.close();
