// Looks into bug reports with the Claude Agent SDK, which has no default cap.
import { query } from "@anthropic-ai/claude-agent-sdk";

export async function investigate(report: string) {
  const options = { allowedTools: ["Read", "Grep"] };
  for await (const message of query({ prompt: report, options })) {
    if (message.type === "result") return message;
  }
}
