import { Command } from "commander";
import { version } from "../package.json";
import { addCommand } from "./commands/add";
import { dashboardCommand } from "./commands/dashboard";
import { deployCommand } from "./commands/deploy";
import { devCommand } from "./commands/dev";
import { doctorCommand } from "./commands/doctor";
import { forgetCommand } from "./commands/forget";
import { grantCommand } from "./commands/grant";
import { initCommand } from "./commands/init";
import { keysCommand } from "./commands/keys";
import { moveCommand } from "./commands/move";
import { namespacesCommand } from "./commands/namespaces";
import { overrideCommand } from "./commands/override";
import { peekCommand } from "./commands/peek";
import { plansCommand } from "./commands/plans";
import { projectsCommand } from "./commands/projects";
import { resetCommand } from "./commands/reset";
import { serveCommand } from "./commands/serve";
import { simulateCommand } from "./commands/simulate";
import { sqlCommand } from "./commands/sql";
import { tailCommand } from "./commands/tail";
import { usageCommand } from "./commands/usage";
import { examples } from "./define";
import { fail } from "./terminal/output";

// Commands load what is heavy only when they run, so that --help is quick.
const program = new Command("lymit")
  .description("Rate limits and token budgets for AI apps")
  .version(version)
  .option("--json", "print JSON, and never prompt")
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({
    outputError: (text) => fail(new Error(`${text.trim().replace(/^error: /, "")} (see --help)`)),
  })
  .addHelpText("after", examples("init", "dev"));

const GROUPS = {
  "Build:": [initCommand, addCommand, devCommand, simulateCommand, doctorCommand],
  "Host:": [serveCommand, deployCommand, sqlCommand, moveCommand],
  "Administer:": [
    dashboardCommand,
    keysCommand,
    overrideCommand,
    peekCommand,
    resetCommand,
    grantCommand,
    usageCommand,
    forgetCommand,
    tailCommand,
    namespacesCommand,
    projectsCommand,
    plansCommand,
  ],
};
for (const [heading, commands] of Object.entries(GROUPS)) {
  program.commandsGroup(heading);
  for (const define of commands) define(program);
}

// As when the output is piped to `head`.
process.stdout.on("error", () => process.exit(0));
program.parseAsync().catch(fail);
