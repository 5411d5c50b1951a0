import type { Plan, Status } from "@lymit/admin-api";
import { readMonthlyUsage } from "../analytics/tables";
import { storeUnavailable } from "../errors";
import type { AdminContext, Handlers } from "./context";

/** By project. */
async function spentQuotas({
  catalog,
  host,
  recorder,
}: AdminContext): Promise<Map<string, Status["spentQuota"]>> {
  const spent = new Map<string, Status["spentQuota"]>();
  const limited = [...catalog.projects.values()].filter(
    (project) => typeof catalog.planOf(project)?.monthlyDecisions === "number",
  );
  if (limited.length === 0) return spent;
  await recorder.report();
  const usage = await readMonthlyUsage(host.analytics, Date.now());
  for (const project of limited) {
    const { id: plan, monthlyDecisions: decisions } = catalog.planOf(project) as Plan & {
      monthlyDecisions: number;
    };
    // A call on several limits is turned away with a few decisions left.
    const turnedAway = usage.get(`${project.id} overQuota ${decisions}`) ?? 0;
    if (turnedAway > 0 || (usage.get(project.id) ?? 0) >= decisions)
      spent.set(project.id, { plan, decisions, turnedAway });
  }
  return spent;
}

export const statusHandlers = {
  async "status/get"(context, { project }) {
    const { catalog, host } = context;
    const works = await context.storeWorks();
    const seen = (["test", "live"] as const).flatMap((mode) => [
      ...catalog.namespaces(project, mode).values(),
    ]);
    const spent = works ? await spentQuotas(context) : new Map();
    const own = catalog.projects.get(project);
    const hasBuckets = !own || catalog.allows(own, "tokenBucket");
    return {
      isDirect: host.name === "direct",
      notInPlan: hasBuckets
        ? []
        : [
            ...new Set(
              seen.flatMap(({ name, config }) => (config.algorithm === "tokenBucket" ? name : [])),
            ),
          ],
      othersOverQuota: [...spent.keys()].filter((id) => id !== project),
      store: works ? "ok" : "failing",
      storeName: host.storeName,
      failModes: Object.fromEntries(
        seen.flatMap(({ name, config }) => (config.failMode ? [[name, config.failMode]] : [])),
      ),
      spentQuota: spent.get(project),
    };
  },

  async "analytics/flush"({ host, recorder }) {
    if (!(await recorder.report())) throw storeUnavailable(host.storeName);
    return { done: true };
  },
} satisfies Partial<Handlers>;
