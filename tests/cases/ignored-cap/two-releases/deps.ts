export { generateText } from "https://esm.sh/ai@4.3.19?target=deno";
