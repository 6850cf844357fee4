import { query } from "@anthropic-ai/claude-agent-sdk";
import { dialog, gate } from "desktop";

const allow = (input) => ({ behavior: "allow", updatedInput: input });
const deny = { behavior: "deny", message: "No." };

async function everything(tool, input) {
  console.log(tool);
  return allow(input);
}
async function asksAboutOthers(tool, input) {
  if (tool === "AskUserQuestion") return (await dialog(input)) ? allow(input) : deny;
  return allow(input);
}
async function asksAboutTheShell(tool, input) {
  if (tool === "Bash") return (await dialog(input)) ? allow(input) : deny;
  return allow(input);
}
async function throwsOnNo(tool, input) {
  await gate(tool, input);
  return allow(input);
}
const readsOnly = async (tool, input) => (["Read", "Grep"].includes(tool) ? allow(input) : deny);

query({ prompt: "Go.", options: { maxTurns: 5, canUseTool: everything } }); // expect: AGC104
query({ prompt: "Go.", options: { maxTurns: 5, canUseTool: asksAboutOthers } }); // expect: AGC104
query({ prompt: "Go.", options: { maxTurns: 5, canUseTool: asksAboutTheShell } });
query({ prompt: "Go.", options: { maxTurns: 5, canUseTool: throwsOnNo } });
query({ prompt: "Go.", options: { maxTurns: 5, canUseTool: readsOnly } });
query({ prompt: "Go.", options: { maxTurns: 5, canUseTool: everything, sandbox: { enabled: true } } });
query({ prompt: "Go.", options: { maxTurns: 5, canUseTool: everything, permissionMode: "plan" } });
query({ prompt: "Go.", options: { maxTurns: 5, allowedTools: ["Bash"] } });
