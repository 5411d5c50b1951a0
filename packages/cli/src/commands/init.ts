import type { Command } from "commander";
import { choice, command } from "../define";
import type { InitOptions } from "../init/questions";

export function initCommand(program: Command): void {
  command(
    program,
    "init",
    "Add Lymit to the app in this directory",
    "init",
    "init --yes --protect chat --tiers free,pro --store redis",
  )
    .option("-y, --yes", "take the defaults for anything not given")
    .addOption(
      choice("--framework <name>", "default: detected", ["hono", "express", "next", "fetch"]),
    )
    .addOption(
      choice("--target <where>", "where it will run (default: detected)", [
        "node",
        "workers",
        "vercel",
        "lambda",
      ]),
    )
    .addOption(choice("--protect <what>", "default: api", ["api", "chat", "login"]))
    .addOption(
      choice("--key <what>", "whom to count (default: user, or ip for logins)", [
        "user",
        "workspace",
        "ip",
      ]),
    )
    .option("--tiers <names>", "your plans from the smallest, separated by commas (default: none)")
    .addOption(
      choice("--store <where>", "where counts are kept (default: server)", [
        "server",
        "redis",
        "postgres",
        "durable-object",
        "memory",
      ]),
    )
    .option("--path <path>", "the path to limit (default: all, /chat or /login)")
    .option("--no-wire", "do not add the middleware to your app's own file")
    .option("--no-install", "print the install command, and do not run it")
    .action(async (options: InitOptions) => (await import("../init/init")).init(options));
}
