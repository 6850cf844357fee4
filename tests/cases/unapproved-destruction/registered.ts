import { DeleteObjectsCommand, S3Client } from "@aws-sdk/client-s3";
import { generateText, tool } from "ai";
import { eq, lt } from "drizzle-orm";
import { spawn } from "node:child_process";
import fs from "node:fs";
import { Pool } from "pg";
import { db, index, orders } from "./store";

const pool = new Pool();
const seen = new Set<string>();

export const tools = {
  sql: tool({ execute: ({ query }) => pool.query(query) }), // expect: AGC103
  lookUp: tool({ execute: ({ query }) => pool.query("SELECT * FROM notes WHERE body = $1", [query]) }),
  search: tool({ execute: ({ query }) => index.query(query) }),
  old: tool({ execute: ({ before }) => db.delete(orders).where(lt(orders.created, before)) }), // expect: AGC103
  one: tool({ execute: ({ id }) => db.delete(orders).where(eq(orders.id, id)) }),
  forget: tool({ execute: ({ ids }) => ids.forEach((id) => seen.delete(id)) }),
  objects: tool({ execute: ({ keys }) => new S3Client().send(new DeleteObjectsCommand({ Delete: { Objects: keys } })) }), // expect: AGC103
  folder: tool({ execute: ({ path }) => fs.rmSync(path, { recursive: true }) }), // expect: AGC103
  file: tool({ execute: ({ path }) => fs.rmSync(path) }),
  bash: tool({ execute: ({ line }) => spawn("bash", ["-c", line]) }), // expect: AGC104
  sum: tool({ execute: ({ expression }) => new Function(`return ${expression}`)() }), // expect: AGC104
  digits: tool({ execute: ({ expression }) => (/^[\d+*/ -]+$/.test(expression) ? eval(expression) : "refused") }),
  matches: tool({ execute: ({ query }) => /a+/.exec(query) }),
};

export const ask = (model, prompt) => generateText({ model, tools, prompt });
