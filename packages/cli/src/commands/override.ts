import type { Override } from "@lymit/sdk";
import type { ActionOutput } from "@lymit/server/admin";
import type { Command } from "commander";
import {
  type AdminOptions,
  command,
  inProject,
  type Numbers,
  numbersIn,
  onAnyStore,
  withNumberFlags,
} from "../define";
import { expiryOf } from "../expiry";
import { admin } from "../lazy";
import { inert, print, table, when } from "../terminal/output";

type Listed = ActionOutput<"overrides/set">;
type Options = AdminOptions & { tier?: string };

const PAGE = 5000;

function targetOf({ tier, identifier }: Pick<Listed, "tier" | "identifier">): string {
  return identifier ?? (tier === undefined ? "everyone" : `tier ${tier}`);
}

function numbersOf({ numbers }: Listed): string {
  return Object.entries(numbers)
    .map(([field, value]) => `${field} ${value}`)
    .join(", ");
}

export function overrideCommand(program: Command): void {
  const sample = "override set api user_42 --limit 5000 --expires 7d";
  const override = command(program, "override", "Change limits without a deploy", sample);

  withNumberFlags(
    inProject(
      onAnyStore(
        command(
          override,
          "set <namespace> [identifier]",
          "Set the numbers of a namespace, a tier or one identifier",
          sample,
          "override set api --tier pro --limit 2000",
        ),
      ),
    ),
  )
    .option("--tier <name>", "change one tier's numbers")
    .option("--expires <when>", "a duration such as 7d, or an ISO date")
    .action(
      async (
        namespace: string,
        identifier: string | undefined,
        options: Options & Numbers & { expires?: string },
      ) => {
        const { project, tier } = options;
        const numbers = numbersIn(options) as Override;
        const expiresAt = await expiryOf(options.expires);
        const change = { project, namespace, identifier, tier, numbers, expiresAt };
        const doubts = (await admin("overrides/check", change)).doubts.map(({ text }) => text);
        const set = await admin("overrides/set", change);
        const until = set.expiresAt ? `, until ${when(set.expiresAt)}` : "";
        const summary = `${namespace}, for ${targetOf(set)}: ${numbersOf(set)}${until}.`;
        print({ ...set, doubts }, [summary, ...doubts].map(inert).join("\n"));
      },
    );

  inProject(
    command(
      override,
      "list [namespace] [identifier]",
      "List overrides and rules",
      "override list api",
    ),
  ).action(
    async (namespace: string | undefined, search: string | undefined, { project }: Options) => {
      const found: Listed[] = [];
      for (let total = 1, offset = 0; offset < total; offset += PAGE) {
        const page = await admin("overrides/list", {
          project,
          namespace,
          search,
          offset,
          count: PAGE,
        });
        found.push(...page.overrides);
        total = page.total;
      }
      const rows = found.map((each) => [
        each.namespace,
        targetOf(each),
        numbersOf(each),
        each.expiresAt ? when(each.expiresAt) : "never",
        each.status,
      ]);
      print(
        found,
        table(["NAMESPACE", "FOR", "NUMBERS", "EXPIRES", "STATUS"], rows, "No overrides."),
      );
    },
  );

  inProject(
    onAnyStore(
      command(
        override,
        "remove <namespace> [identifier]",
        "Remove an override or a rule",
        "override remove api user_42",
      ),
    ),
  )
    .option("--tier <name>", "remove one tier's override")
    .action(
      async (namespace: string, identifier: string | undefined, { project, tier }: Options) => {
        const done = await admin("overrides/remove", { project, namespace, identifier, tier });
        print(
          done,
          `Removed the override of ${namespace} for ${inert(targetOf({ tier, identifier }))}.`,
        );
      },
    );
}
