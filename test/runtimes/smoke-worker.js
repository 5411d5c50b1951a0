import { env } from "cloudflare:workers";
import * as sdk from "@lymit/sdk";
import { smoke } from "./smoke.cjs";

// At global scope, where Workers forbid I/O, timers and randomness.
const client = new sdk.Lymit(env.SERVER);

export default {
  fetch: async () => Response.json(await smoke(sdk, { client }, crypto.randomUUID())),
};
