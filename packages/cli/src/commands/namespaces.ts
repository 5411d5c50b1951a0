import type { Command } from "commander";
import { type AdminOptions, command, inScope } from "../define";
import { admin } from "../lazy";
import { print, table } from "../terminal/output";

const total = (counts: number[]) => counts.reduce((a, b) => a + b, 0).toLocaleString("en");

export function namespacesCommand(program: Command): void {
  const namespaces = command(
    program,
    "namespaces",
    "See the namespaces that code has used",
    "namespaces list",
  );

  inScope(
    command(namespaces, "list", "List them, with the last hour's verdicts", "namespaces list"),
  ).action(async (options: AdminOptions) => {
    const found = (await admin("namespaces/list", { ...options, range: "1h" })).namespaces;
    const rows = found.map(({ name, config, inForce, activity }) => [
      name,
      config.algorithm,
      inForce,
      total(activity.admitted),
      total(activity.refused),
    ]);
    print(
      found,
      table(
        ["NAME", "ALGORITHM", "IN FORCE", "ADMITTED", "REFUSED"],
        rows,
        "No code has used a namespace yet.",
      ),
    );
  });

  inScope(
    command(
      namespaces,
      "forget <namespace>",
      "Take one off the list until it is next used",
      "namespaces forget old_api",
    ),
  ).action(async (namespace: string, options: AdminOptions) =>
    print(await admin("namespaces/forget", { ...options, namespace }), `Forgot ${namespace}.`),
  );
}
