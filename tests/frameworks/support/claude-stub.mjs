// Stands in for the Claude Code CLI, where the loop lives. It takes turns until a flag that it was sent says to stop,
// so these programs prove which flags the SDK sends, not what the real CLI does with them.
import { createInterface } from "node:readline";
import { modelCall } from "./never-stops.mjs";

const USD_PER_TURN = 0.25;

function flag(name) {
  const words = process.argv.flatMap((word) => word.split("="));
  return words.includes(name) ? words[words.indexOf(name) + 1] : undefined;
}

const send = (message) => console.log(JSON.stringify({ session_id: "stub", ...message }));

const permissions = { permission_mode: flag("--permission-mode"), prompt_tool: flag("--permission-prompt-tool") };

async function loop() {
  const maxTurns = Number(flag("--max-turns") ?? Infinity);
  const maxBudget = Number(flag("--max-budget-usd") ?? Infinity);
  let turns = 0;
  while (turns < maxTurns && turns * USD_PER_TURN < maxBudget) {
    await modelCall({ slow: flag("--model") === "slow" });
    turns += 1;
    const content = [{ type: "tool_use", id: `toolu_${turns}`, name: "Glob", input: { pattern: "*" } }];
    send({ type: "assistant", message: { role: "assistant", content }, parent_tool_use_id: null });
  }
  const subtype = turns < maxTurns ? "error_max_budget_usd" : "error_max_turns";
  send({ type: "result", subtype, is_error: false, num_turns: turns, ...permissions });
}

// Old releases pass the prompt as an argument.
if (flag("--input-format") !== "stream-json") await loop();
for await (const line of createInterface({ input: process.stdin })) {
  const { type, request_id } = JSON.parse(line);
  if (type === "user") await loop();
  if (type === "control_request") {
    send({ type: "control_response", response: { subtype: "success", request_id, response: {} } });
  }
}
