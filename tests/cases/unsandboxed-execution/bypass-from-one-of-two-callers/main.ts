import { query } from "@anthropic-ai/claude-agent-sdk";

class Clerk {
  mode: any;
  constructor(settings: { mode?: string } = {}) {
    this.mode = settings.mode || "default";
  }
  file(prompt: string) {
    return query({ prompt, options: { maxTurns: 8, permissionMode: this.mode } }); // expect: AGC104
  }
}

export const nightShift = () => new Clerk({ mode: "bypassPermissions" }).file("File the invoices");
export const dayShift = () => new Clerk().file("File the invoices");

export const careful = (prompt: string) => query({ prompt, options: { maxTurns: 8, permissionMode: "default" } });
