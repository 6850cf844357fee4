import { execa } from "execa";
import { $ } from "zx";

export async function asked(line: string) {
  return execa(line, { shell: true });
}

export async function unasked(line: string) { // expect: AGC104
  return $`sh -c ${line}`;
}

export class Script {
  name = "script";
  needsApproval = false;
  async run(input: { code: string }) { // expect: AGC104
    return execa("node", ["-e", input.code]);
  }
}

export class Shell {
  name = "shell";
  needsApproval = true;
  async run(input: { line: string }) {
    return execa("bash", ["-c", input.line]);
  }
}
