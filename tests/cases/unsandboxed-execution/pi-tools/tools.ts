import type { AgentTool } from "@mariozechner/pi-agent-core";
import { createBashTool, createReadTool, type ToolDefinition } from "@mariozechner/pi-coding-agent";
import { execSync } from "node:child_process";
import { inContainer } from "./container.js";

export const reader = createReadTool("/srv/recipes");
export const local = createBashTool("/srv/recipes"); // expect: AGC104
export const contained = createBashTool("/srv/recipes", { operations: inContainer });

export const own: AgentTool = {
  name: "console",
  execute: async (_id, input) => execSync(input.line), // expect: AGC104
};

export function made(): ToolDefinition {
  return { name: "terminal", execute: async (_id, input) => execSync(input.line) }; // expect: AGC104
}

export const noTool = { name: "job", execute: async (_id, input) => execSync(input.line) };
