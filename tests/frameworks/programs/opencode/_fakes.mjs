import { once } from "node:events";
import { createServer } from "node:net";
import { delimiter, resolve } from "node:path";
import { proxiedTo, serve } from "./never-stops.mjs";

const SWITCHED_OFF = ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "AUTOCOMPACT", "EXTERNAL_SKILLS"];

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** The options that point the real server at the mock, and at nothing else. */
export async function offline() {
  // The input varies, since the server asks a person after three equal calls.
  const input = (number) => ({ todos: [{ content: `item ${number}`, status: "pending", priority: "low" }] });
  const url = await serve({ tool: "todowrite", input });
  // Install scripts are not run, so the launcher has not been replaced by the executable.
  const executables = resolve(`node_modules/opencode-${process.platform}-${process.arch}/bin`);
  Object.assign(process.env, proxiedTo(url), Object.fromEntries(SWITCHED_OFF.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])));
  Object.assign(process.env, { PATH: executables + delimiter + process.env.PATH, OPENCODE_PURE: "1", npm_config_offline: "true" });
  const mock = { npm: "@ai-sdk/openai-compatible", options: { baseURL: url, apiKey: "unused" }, models: { m: {} } };
  const config = { provider: { mock }, enabled_providers: ["mock"], model: "mock/m", share: "disabled", snapshot: false };
  return { port: await freePort(), timeout: 60_000, config };
}
