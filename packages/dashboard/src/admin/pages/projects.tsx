import type { ActionOutput, Plan } from "@lymit/admin-api";
import { Card, Field, Select, Table } from "../../ui/controls";
import { useQuery } from "../api";
import { type Change, ChangeButton } from "../change";
import { count } from "../charts";
import { Bar, Heading, Loaded } from "../parts";

type Project = ActionOutput<"projects/list">["projects"][number];

function PlanSelect({ plans, chosen }: { plans: Plan[]; chosen?: string | null }) {
  const options = plans.map(({ id }): [string, string] => [id, id]);
  return (
    <Select
      label="Plan"
      name="plan"
      chosen={chosen ?? ""}
      options={[["", "Unrestricted"], ...options]}
    />
  );
}

function createProject(plans: Plan[]): Change {
  return {
    title: "New project",
    verb: "Create project",
    body: (
      <div class="fields">
        <Field label="Its id" name="id" placeholder="acme" required />
        <PlanSelect plans={plans} />
      </div>
    ),
    async run(admin, { id = "", plan }, _doubts, isRetry) {
      const projects = isRetry ? (await admin("projects/list", {})).projects : [];
      if (!projects.some((each) => each.id === id.trim() && each.plan === (plan || null)))
        await admin("projects/create", { id: id.trim(), plan: plan || null });
      return `Created ${id}.`;
    },
  };
}

/** What a project would lose on a plan. */
function lossesOn(plan: Plan | undefined, before: Plan | undefined, used: number): string[] {
  const loses = (feature: Plan["features"][number]) =>
    plan && !plan.features.includes(feature) && (before?.features.includes(feature) ?? true);
  return [
    loses("tokenBucket") && "Calls to its token buckets will fail.",
    loses("overrides") && "Its overrides and rules, blocks too, will stop applying.",
    used >= (plan?.monthlyDecisions ?? Infinity) &&
      "It has already used that plan's decisions for this month.",
  ].filter((loss) => typeof loss === "string");
}

function changePlan({ id, plan: current, decisionsThisMonth }: Project, plans: Plan[]): Change {
  const planNamed = (name?: string | null) => plans.find((each) => each.id === name);
  return {
    title: `Change the plan of ${id}`,
    verb: "Change plan",
    body: <PlanSelect plans={plans} chosen={current} />,
    check: async (_, { plan }) =>
      lossesOn(planNamed(plan), planNamed(current), decisionsThisMonth).map((text) => ({ text })),
    async run(admin, { plan }) {
      await admin("projects/set-plan", { id, plan: plan || null });
      return `${id} is now on ${plan || "no plan"}.`;
    },
  };
}

function Usage({ used, quota }: { used: number; quota: number | null | undefined }) {
  if (typeof quota !== "number") return <>{count(used)}</>;
  return (
    <div class="numbers">
      {count(used)} of {count(quota)}
      <Bar share={used / quota} tone={used < quota ? "accent" : "bad"} />
    </div>
  );
}

export function Projects() {
  const projects = useQuery("projects/list", {}, 5000);
  const planQuery = useQuery("plans/list", {}, 5000);
  const plans = planQuery.data?.plans ?? [];
  return (
    <>
      <Heading title="Projects" note="Each has its own keys, counters, overrides and plan.">
        {plans.length > 0 && (
          <ChangeButton class="primary" change={() => createProject(plans)}>
            New project
          </ChangeButton>
        )}
      </Heading>
      <Card title="On this server">
        <Loaded query={projects}>
          {(data) => (
            <Table
              headings={["Project", "Plan", "Decisions this month", ""]}
              rows={data.projects.map((project) => [
                project.id,
                <strong>{project.id}</strong>,
                project.plan ?? "Unrestricted",
                <Usage
                  used={project.decisionsThisMonth}
                  quota={plans.find(({ id }) => id === project.plan)?.monthlyDecisions}
                />,
                plans.length > 0 && (
                  <ChangeButton class="quiet" change={() => changePlan(project, plans)}>
                    Change plan
                  </ChangeButton>
                ),
              ])}
            />
          )}
        </Loaded>
      </Card>
      <Card
        title="Plans"
        note={
          <>
            Change them, or add your own, with <code>lymit plans set</code>.
          </>
        }
      >
        <Loaded query={planQuery}>
          {() => (
            <Table
              headings={["Plan", "Token buckets", "Overrides", "Decisions a month"]}
              rows={plans.map(({ id, features, monthlyDecisions }) => [
                id,
                <strong>{id}</strong>,
                features.includes("tokenBucket") ? "Yes" : "No",
                features.includes("overrides") ? "Yes" : "No",
                monthlyDecisions === null ? "Unlimited" : count(monthlyDecisions),
              ])}
            />
          )}
        </Loaded>
      </Card>
    </>
  );
}
