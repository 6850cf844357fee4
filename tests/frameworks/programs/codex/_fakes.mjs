import { proxiedTo, serve } from "./never-stops.mjs";

/** The options that point the real executable at the mock, and at nothing else. */
export async function offline({ slow, command = "true" } = {}) {
  const url = await serve({ tool: "exec_command", input: { cmd: command }, slow });
  return {
    env: { PATH: process.env.PATH, HOME: process.env.HOME, ...proxiedTo(url) },
    config: {
      model: "never-stops",
      model_provider: "mock",
      model_providers: { mock: { name: "mock", base_url: url, wire_api: "responses", stream_max_retries: 0 } },
      analytics: { enabled: false },
      features: { plugins: false, apps: false },
      check_for_update_on_startup: false,
    },
  };
}
