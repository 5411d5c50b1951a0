import type { Command } from "commander";
import { type AdminOptions, command, inScope, onAnyStore } from "../define";
import { admin, whose } from "../lazy";
import { inert, print } from "../terminal/output";

export function resetCommand(program: Command): void {
  inScope(
    onAnyStore(
      command(
        program,
        "reset <namespace> [identifier]",
        "Give a fresh allowance",
        "reset api user_42",
        "reset api --all",
      ),
    ),
  )
    .option("--all", "for every identifier in the namespace")
    .action(
      async (
        namespace: string,
        identifier: string | undefined,
        options: AdminOptions & { all?: boolean },
      ) => {
        if (Boolean(options.all) === (identifier !== undefined))
          throw new Error("Give an identifier, or --all to reset everyone.");
        const done = await admin("counters/reset", { ...options, namespace, identifier });
        print(
          done,
          done.wasCounted === false
            ? `Nothing was counted for "${inert(identifier ?? "")}" in ${namespace}${whose(done.mode)}. If they are counted by workspace, or as user:<id>, reset that identifier.`
            : `${inert(identifier ?? "Everyone")} has a fresh allowance in ${namespace}${whose(done.mode)}.`,
        );
      },
    );
}
