import { Alert, Card, Field, Table } from "../../ui/controls";
import { useAction, useQuery } from "../api";
import { count } from "../charts";
import { Bar, Heading, Loaded } from "../parts";

export function Projects() {
  const projects = useQuery("projects/list", {}, 10_000);
  const plans = useQuery("plans/list", {}, 30_000).data?.plans ?? [];
  const action = useAction();
  const options = [
    <option key="" value="">
      Unrestricted
    </option>,
    ...plans.map(({ id }) => <option key={id}>{id}</option>),
  ];
  const create = action.submit(async (admin, { id = "", plan }, form) => {
    await admin("projects/create", { id, plan: plan || null });
    form.reset();
  });
  return (
    <>
      <Heading title="Projects" note="Each has its own keys, counters, overrides and plan." />
      <Card title="On this server">
        <Loaded query={projects}>
          {(data) => (
            <Table
              headings={["Project", "Plan", "Decisions this month"]}
              rows={data.projects.map(({ id, plan, decisionsThisMonth: used }) => {
                const quota = plans.find((each) => each.id === plan)?.monthlyDecisions;
                return [
                  id,
                  <strong>{id}</strong>,
                  <select
                    aria-label={`Plan of ${id}`}
                    value={plan ?? ""}
                    onChange={({ currentTarget: { value } }) =>
                      action.run((admin) => admin("projects/set-plan", { id, plan: value || null }))
                    }
                  >
                    {options}
                  </select>,
                  <div class="numbers">
                    {count(used)} {typeof quota === "number" && `of ${count(quota)}`}
                    {typeof quota === "number" && (
                      <Bar share={used / quota} tone={used < quota ? "accent" : "bad"} />
                    )}
                  </div>,
                ];
              })}
            />
          )}
        </Loaded>
        <form class="fields" onSubmit={create}>
          <Field label="New project's id" name="id" placeholder="acme" required />
          <label class="field">
            Its plan
            <select name="plan">{options}</select>
          </label>
          <button type="submit" class="primary" disabled={action.busy}>
            Create project
          </button>
        </form>
        <Alert>{action.error}</Alert>
      </Card>
      <Card
        title="Plans"
        note={
          <>
            Change them, or add your own, with <code>lymit plans set</code>.
          </>
        }
      >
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
      </Card>
    </>
  );
}
