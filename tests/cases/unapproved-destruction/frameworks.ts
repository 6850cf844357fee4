import { createSdkMcpServer, query, tool as claudeTool } from "@anthropic-ai/claude-agent-sdk";
import { DynamicStructuredTool, tool } from "@langchain/core/tools";
import { createTool } from "@mastra/core/tools";
import { createClient } from "@supabase/supabase-js";
import * as childProcess from "child_process";
import { createAgent, humanInTheLoopMiddleware } from "langchain";
import { rm } from "node:fs/promises";
import { runInThisContext } from "node:vm";

const supabase = createClient("url", "key");

const wipe = tool(({ folder }) => rm(folder, { recursive: true, force: true }), { name: "wipe" }); // expect: AGC103
const gatedWipe = tool(({ folder }) => rm(folder, { recursive: true }), { name: "gated_wipe" });
createAgent({ model: "gpt", tools: [wipe, gatedWipe], middleware: [humanInTheLoopMiddleware({ interruptOn: { gated_wipe: true } })] });

new DynamicStructuredTool({ name: "js", func: async ({ code }) => runInThisContext(code) }); // expect: AGC104

const shell = claudeTool("shell", "Run", {}, async (input) => new Promise((resolve) => childProcess.exec(input.command, resolve))); // expect: AGC104
query({ prompt: "Go", options: { maxTurns: 5, mcpServers: { own: createSdkMcpServer({ name: "own", tools: [shell] }) } } });

createTool({ id: "rows", execute: async ({ context }) => supabase.from("orders").delete().in("id", context.ids) }); // expect: AGC103
createTool({ id: "row", execute: async ({ context }) => supabase.from("orders").delete().eq("id", context.id) });
createTool({ id: "gated", requireApproval: true, execute: ({ ids }) => supabase.from("orders").delete().in("id", ids) });
createTool({ id: "indexed", execute: async ({ ids }) => { // expect: AGC103
  for (let index = 0; index < ids.length; index++) await fetch(`/accounts/${ids[index]}`, { method: "DELETE" });
} });
