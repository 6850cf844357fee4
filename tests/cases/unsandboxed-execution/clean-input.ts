import { execSync } from "node:child_process";
import { tool } from "ai";

const ALLOWED = "0123456789+-*/(). ";

export const dropsOthers = tool({
  execute: ({ text }) => eval([...text].filter((c) => ALLOWED.includes(c)).join("")),
});

export const dropsAFew = tool({ // expect: AGC104
  execute: ({ text }) => eval([...text].filter((c) => !";\n".includes(c)).join("")),
});

const start = ({ command, cwd }) => execSync(command, { cwd });

export const status = tool({ execute: ({ folder }) => start({ command: "git status", cwd: folder }) });
export const anything = tool({ execute: ({ command }) => start({ command, cwd: "." }) }); // expect: AGC104
