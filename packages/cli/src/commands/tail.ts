import type { Command } from "commander";
import { type AdminOptions, command, inProject } from "../define";
import { admin } from "../lazy";
import { messageOf, wantsJson } from "../terminal/output";

export function tailCommand(program: Command): void {
  inProject(
    command(
      program,
      "tail [namespace]",
      "Follow verdicts as they happen",
      "tail",
      "tail api --reveal",
    ),
  )
    .option("--reveal", "show identifiers unmasked")
    .action(async (namespace: string | undefined, options: AdminOptions & { reveal?: boolean }) => {
      const { followFeed } = await import("../terminal/feed");
      await admin("keys/list", { project: options.project });
      if (!wantsJson) console.error("Following verdicts. Press Ctrl-C to stop.");
      await followFeed(admin, {
        ...options,
        namespace,
        recent: false,
        onTrouble: (error) => console.error(`${messageOf(error)} Still trying.`),
      });
    });
}
