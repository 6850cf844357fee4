import { serve } from "./never-stops.mjs";

/** Options that point either vendor's client at the loopback mock. */
export const mockServer = async (behaviour) => ({ apiKey: "none", baseURL: await serve(behaviour) });
