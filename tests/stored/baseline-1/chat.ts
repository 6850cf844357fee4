import { query } from "@anthropic-ai/claude-agent-sdk";

export const ask = (prompt) => query({ prompt });
export const misplaced = (prompt) => query({ prompt, maxTurns: 5 });
