import { givenItsStart, neverGivenOne } from "./graph";

await givenItsStart.invoke({ draft: "", tries: 0 }, { recursionLimit: Infinity });
await neverGivenOne.invoke({ draft: "" }, { recursionLimit: Infinity }); // expect: AGC002
