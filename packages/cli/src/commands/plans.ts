import type { ActionInput } from "@lymit/server/admin";
import type { Command } from "commander";
import { command, wholeNumber } from "../define";
import { admin } from "../lazy";
import { print, table } from "../terminal/output";

type Plan = ActionInput<"plans/set">;

function planTable(plans: Plan[]): string {
  const rows = plans.map(({ id, features, monthlyDecisions }) => [
    id,
    features.join(", ") || "none",
    monthlyDecisions?.toLocaleString("en") ?? "unlimited",
  ]);
  return table(["ID", "FEATURES", "DECISIONS A MONTH"], rows, "");
}

export function plansCommand(program: Command): void {
  const plans = command(program, "plans", "See and change what plans allow", "plans list");

  command(plans, "list", "List plans", "plans list").action(async () => {
    const found = (await admin("plans/list", {})).plans;
    print(found, planTable(found));
  });

  command(
    plans,
    "set <id>",
    "Create a plan, or change what you name of one",
    "plans set team --features overrides --monthly-decisions 5000000",
  )
    .option("--features <list>", "tokenBucket and overrides, separated by commas, or none")
    .option("--monthly-decisions <n>", "a quota, or unlimited", (text) =>
      text === "unlimited" ? Infinity : wholeNumber(text),
    )
    .action(async (id: string, options: { features?: string; monthlyDecisions?: number }) => {
      const before = (await admin("plans/list", {})).plans.find((plan) => plan.id === id);
      const named = options.features
        ?.split(",")
        .map((name) => name.trim())
        .filter((name) => name !== "none") as Plan["features"] | undefined;
      const quota = options.monthlyDecisions ?? before?.monthlyDecisions ?? Infinity;
      const plan = await admin("plans/set", {
        id,
        features: named ?? before?.features ?? [],
        monthlyDecisions: quota < Infinity ? quota : null,
      });
      print(plan, planTable([plan]));
    });
}
