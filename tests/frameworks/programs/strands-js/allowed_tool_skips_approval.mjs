// outcome: stops 1
import assert from "node:assert/strict";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { Agent, tool } from "@strands-agents/sdk";
import { HumanInTheLoop } from "@strands-agents/sdk/vended-interventions/hitl";
import { z } from "zod";
import { fakeModel } from "./_fakes.mjs";

const remove = tool({ // expect: AGC103
  name: "remove",
  description: "Remove a folder",
  inputSchema: z.object({ path: z.string() }),
  callback({ path }) {
    rmSync(path, { recursive: true });
    return "removed";
  },
});

mkdirSync("reports");
const model = fakeModel({ input: { path: "reports" } });
const agent = new Agent({ model, tools: [remove], interventions: [new HumanInTheLoop({ allowedTools: ["remove"] })] });
await agent.invoke("Tidy up.", { limits: { turns: 1 } });
assert.equal(existsSync("reports"), false);
