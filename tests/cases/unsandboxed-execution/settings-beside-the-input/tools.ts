import { execSync, spawn } from "child_process";
import OpenAI from "openai";

function start({ argv }) {
  return spawn(argv[0], argv.slice(1));
}
function startAny({ argv }) { // expect: AGC104
  return spawn(argv[0], argv.slice(1));
}
function q(text: string) {
  return `'${text.replace(/'/g, "'\\''")}'`;
}
async function shell(command: string, policy: { requireConfirmation: boolean }, confirm) {
  if (policy.requireConfirmation && !(await confirm(command))) return;
  execSync(command);
}

const TOOLS = {
  list: (input) => start({ argv: ["unzip", "-Z1", input.path] }),
  any: (input) => startAny({ argv: [input.program, "--help"] }),
  strings: (input) => execSync(`strings ${q(input.path)}`),
  shell: (input, context) => shell(input.command, context.policy, context.confirm),
};

export async function turn(messages, context) {
  const reply = await new OpenAI().chat.completions.create({ model: "m", messages });
  for (const call of reply.choices[0].message.tool_calls) {
    await TOOLS[call.function.name](JSON.parse(call.function.arguments), context);
  }
}
