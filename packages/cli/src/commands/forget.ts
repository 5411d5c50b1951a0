import type { Command } from "commander";
import { type AdminOptions, command, inProject, onAnyStore } from "../define";
import { admin } from "../lazy";
import { inert, print } from "../terminal/output";

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function forgetCommand(program: Command): void {
  inProject(
    onAnyStore(
      command(
        program,
        "forget <identifier>",
        "Remove a person's counts, grants, entries, rules and traces",
        "forget user_42",
      ),
    ),
  )
    .option("--yes", "do not ask first")
    .action(async (identifier: string, { project, yes }: AdminOptions & { yes?: boolean }) => {
      if (!yes && !program.opts().json && process.stdin.isTTY) {
        const { confirmOrExit } = await import("../terminal/prompts");
        await confirmOrExit(
          `Forget ${inert(identifier)}? Their grants go too, and this cannot be undone.`,
        );
      }
      const done = await admin("customers/forget", { project, identifier });
      const { wasKnown, rules, grants } = done;
      print(
        done,
        wasKnown
          ? `Forgot ${inert(identifier)}: their counts and traces, ${counted(rules, "rule")} and ${counted(grants, "open grant")}.`
          : `Forgot "${inert(identifier)}" wherever an entry named them. They had no count, rule or refusal, so check the spelling if you expected one.`,
      );
    });
}
