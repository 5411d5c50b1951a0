import process from "node:process";
import * as sdk from "@lymit/sdk";
import suite from "./smoke.cjs";

console.log(
  JSON.stringify(await suite.smoke(sdk, JSON.parse(process.argv[2]), crypto.randomUUID())),
);
