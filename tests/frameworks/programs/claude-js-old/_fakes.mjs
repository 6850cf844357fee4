import { fileURLToPath } from "node:url";

/** The path of the executable that stands in for the Claude Code CLI. */
export const stub = fileURLToPath(new URL("./claude-stub.mjs", import.meta.url));
