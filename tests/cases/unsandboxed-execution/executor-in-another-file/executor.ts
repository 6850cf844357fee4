import { confirm } from "@inquirer/prompts";
import { Script, Shell, asked, unasked } from "./tools";

export async function carryOut(which: string, given: any) {
  switch (which) {
    case "asked":
      if (!(await confirm({ message: given.line }))) return "refused";
      return asked(given.line);
    case "unasked":
      return unasked(given.line);
  }
}

const kit = new Map<string, any>();
for (const one of [new Script(), new Shell()]) kit.set(one.name, one);

export async function fromKit(name: string, given: any) {
  const tool = kit.get(name);
  if (tool.needsApproval && !(await confirm({ message: name }))) return "refused";
  return tool.run(given);
}
