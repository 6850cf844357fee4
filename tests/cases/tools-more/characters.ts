import { tool } from "ai";

const ALLOWED = "0123456789+-*/(). ";

export const dropsOthers = tool({
  execute: ({ text }) => eval([...text].filter((c) => ALLOWED.includes(c)).join("")),
});

export const dropsAFew = tool({ // expect: AGC104
  execute: ({ text }) => eval([...text].filter((c) => !";\n".includes(c)).join("")),
});
