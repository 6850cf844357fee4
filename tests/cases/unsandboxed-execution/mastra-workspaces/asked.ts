import { LocalSandbox, WORKSPACE_TOOLS, Workspace } from "@mastra/core/workspace";

const tools = { [WORKSPACE_TOOLS.SANDBOX.EXECUTE_COMMAND]: { requireApproval: true } };
export const asked = new Workspace({ sandbox: new LocalSandbox(), tools });
