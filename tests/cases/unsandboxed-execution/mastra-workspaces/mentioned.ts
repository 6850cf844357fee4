import { LocalSandbox, Workspace } from "@mastra/core/workspace";

// TODO: requireApproval
export const open = new Workspace({ sandbox: new LocalSandbox(), tools: { requireApproval: false } }); // expect: AGC104
