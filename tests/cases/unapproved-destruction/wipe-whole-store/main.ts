import { tool } from "ai";
import { PrismaClient } from "@prisma/client";
import { z } from "zod";

const prisma = new PrismaClient();
declare const shelf: IDBDatabase;

export const emptyShelf = tool({ // expect: AGC103
  description: "Forget every bookmark in the browser",
  inputSchema: z.object({}),
  execute: async () => void shelf.transaction("marks", "readwrite").objectStore("marks").clear(),
});

export const emptyTable = tool({ // expect: AGC103
  description: "Forget every bookmark on the server",
  inputSchema: z.object({}),
  execute: async () => prisma.bookmark.deleteMany(),
});

export const emptyTableAsked = tool({
  description: "Forget every bookmark on the server",
  inputSchema: z.object({}),
  needsApproval: true,
  execute: async () => prisma.bookmark.deleteMany(),
});
