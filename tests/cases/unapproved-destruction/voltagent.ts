import { createTool } from "@voltagent/core";
import pg from "pg";
import { z } from "zod";

const pool = new pg.Pool();

export const anySql = createTool({ // expect: AGC103
  name: "ledger_sql",
  description: "Run SQL on the ledger",
  parameters: z.object({ query: z.string() }),
  execute: async ({ query }) => pool.query(query),
});

export const oneRow = createTool({
  name: "ledger_row",
  description: "Read one entry",
  parameters: z.object({ id: z.number() }),
  execute: async ({ id }) => pool.query("SELECT * FROM ledger WHERE id = $1", [id]),
});
