// outcome: runs-on
// hard-stop: 15
import { createOpencode } from "@opencode-ai/sdk";
import { offline } from "./_fakes.mjs";

const options = await offline();
const { client, server } = await createOpencode({ ...options, config: { ...options.config, agent: { build: { steps: 3 } } } });
const path = { id: (await client.session.create({ body: { title: "Proof" } })).data.id };
const body = { parts: [{ type: "text", text: "Go." }] };
await client.session.prompt({ path, body }); // expect: AGC003
server.close();
