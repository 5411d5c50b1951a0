import type { Command } from "commander";
import { choice, command, wholeNumber } from "../define";
import type { DeployOptions } from "../deploy";

const REGIONS = ["wnam", "enam", "sam", "weur", "eeur", "apac", "oc", "afr", "me"];

export function deployCommand(program: Command): void {
  command(
    program,
    "deploy",
    "Deploy the production server to your Cloudflare account. Needs LYMIT_ADMIN_TOKEN",
    "deploy --dry-run",
    "deploy --location-hint weur",
  )
    .option("--dry-run", "generate and check the project, and upload nothing")
    .option("--name <name>", "the Worker's name", "lymit")
    .option(
      "--shards <n>",
      "on the first deploy, how many Durable Objects hold the counts",
      wholeNumber,
      16,
    )
    .addOption(
      choice("--location-hint <region>", "on the first deploy, where they should be", REGIONS),
    )
    .option("--dir <directory>", "where to generate the wrangler project", ".lymit/deploy")
    .action(async (options: DeployOptions) => (await import("../deploy")).deploy(options));
}
