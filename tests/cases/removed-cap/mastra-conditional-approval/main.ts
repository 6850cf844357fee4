import { Agent } from "@mastra/core/agent";

declare const tools: any;
const buyer = new Agent({ id: "buyer", name: "buyer", instructions: "Restock", model: "openai/gpt-4o", tools });
const onlyLargeOrders = ({ args }: any) => args.amount > 500;

export const restock = (wish: string) =>
  buyer.stream(wish, { maxSteps: Infinity, requireToolApproval: onlyLargeOrders }); // expect: AGC002

export const restockBounded = (wish: string) =>
  buyer.stream(wish, { maxSteps: 20, requireToolApproval: onlyLargeOrders });
