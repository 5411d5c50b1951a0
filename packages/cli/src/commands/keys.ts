import type { Command } from "commander";
import colors from "picocolors";
import { type AdminOptions, command, inProject } from "../define";
import { admin } from "../lazy";
import { print, table, when } from "../terminal/output";

export function keysCommand(program: Command): void {
  const keys = command(
    program,
    "keys",
    "Create, list and revoke API keys",
    "keys create --name web",
  );

  inProject(
    command(
      keys,
      "create",
      "Create a key. It is shown this once",
      "keys create --name web",
      "keys create --test --json",
    ),
  )
    .option("--name <name>", "what it is for")
    .option("--test", "a lym_test_ key, with counters of its own")
    .action(async ({ project, name, test }: AdminOptions & { name?: string; test?: boolean }) => {
      const key = await admin("keys/create", { project, name, mode: test ? "test" : "live" });
      print(
        key,
        `Created ${key.id}. Copy it now, since it is stored only as a hash:\n\n  LYMIT_API_KEY=${colors.bold(key.apiKey)}\n`,
      );
    });

  inProject(command(keys, "list", "List a project's keys", "keys list")).action(
    async ({ project }: AdminOptions) => {
      const found = (await admin("keys/list", { project })).keys;
      const rows = found.map((key) => [
        key.id,
        key.hint,
        key.name,
        when(key.createdAt),
        key.revokedAt ? "revoked" : "active",
      ]);
      print(
        found,
        table(
          ["ID", "KEY", "NAME", "CREATED", "STATUS"],
          rows,
          "No keys yet. Run: lymit keys create",
        ),
      );
    },
  );

  command(
    keys,
    "revoke <id>",
    "Revoke a key, everywhere within 2 s",
    "keys revoke key_3f9a1c2b7d40",
  ).action(async (id: string) => {
    const key = await admin("keys/revoke", { id });
    print(key, `Revoked ${key.id}.`);
  });
}
