import type { ActionOutput } from "@lymit/admin-api";
import { formatAmount } from "@lymit/sdk/internal";
import { useState } from "preact/hooks";
import { Badge, Card, Empty, Table } from "../../ui/controls";
import { useQuery, useSession } from "../api";
import { ActivityCharts, combined, count, hasCost, Sparkline, sum } from "../charts";
import { Heading, Loaded, RevealButton, ViewControls } from "../parts";
import { useStatus } from "../status";
import { CustomerSearch } from "./customer";
import { Revenue } from "./revenue";

/** With no server there are no figures on traffic, so this is all from the ledger. */
function DirectOverview({ mode, namespaces }: ActionOutput<"namespaces/list">) {
  const { project } = useSession().view;
  const [reveal, setReveal] = useState(false);
  if (namespaces.length === 0)
    return (
      <Empty title="No namespaces yet">
        One appears here when your app first uses it. If it has, check the URL, and any prefix or
        schema.
      </Empty>
    );
  return (
    <>
      {namespaces.map(
        ({ name: namespace, config: { history, unit } }) =>
          history !== undefined && (
            <Revenue
              key={namespace}
              view={{ project, mode, namespace, unit, numbers: [] }}
              isMasked={!reveal}
              actions={<RevealButton revealed={reveal} onChange={setReveal} />}
            />
          ),
      )}
      <Card title="Namespaces" note="Spending shows for those that have a history.">
        <Table
          headings={["Name", "Algorithm", "In force", "History"]}
          rows={namespaces.map(({ name, config, inForce }) => [
            name,
            <a class="name" href={`#/namespaces/${name}`}>
              {name}
            </a>,
            config.algorithm,
            inForce,
            config.history ?? "None",
          ])}
        />
      </Card>
    </>
  );
}

export function Overview() {
  const status = useStatus().data;
  const { view } = useSession();
  const query = useQuery("namespaces/list", view, 2000);
  return (
    <>
      <Heading
        title="Overview"
        note={
          status?.isDirect
            ? `What your app counts in ${status.storeName}.`
            : `Every namespace of the ${view.project} project.`
        }
      >
        <CustomerSearch />
        <ViewControls shown={query.data?.mode} />
      </Heading>
      <Loaded query={query}>
        {({ times, mode, namespaces }) => {
          if (status?.isDirect) return <DirectOverview {...{ times, mode, namespaces }} />;
          const [first, ...others] = namespaces.map(({ activity }) => activity);
          if (!first) {
            return (
              <Empty title={`No ${mode} traffic yet`}>
                A namespace appears here when your code first uses it.{" "}
                <a href="#/keys">Create a key</a>, then call <code>limit()</code> with it.
              </Empty>
            );
          }
          return (
            <>
              <ActivityCharts times={times} activity={combined([first, ...others])} />
              <Card title="Namespaces">
                <Table
                  headings={["Name", "In force", "Activity", "Admitted", "Refused", "Cost"]}
                  rows={namespaces.map(({ name, config, inForce, overrides, activity }) => [
                    name,
                    <>
                      <a class="name" href={`#/namespaces/${name}`}>
                        {name}
                      </a>{" "}
                      {config.shadow && <Badge tone="warn">shadow</Badge>}
                      <p class="muted">{config.algorithm}</p>
                    </>,
                    <>
                      {inForce}{" "}
                      {overrides > 0 && (
                        <Badge>
                          {count(overrides)} {overrides === 1 ? "override" : "overrides"}
                        </Badge>
                      )}
                    </>,
                    <Sparkline activity={activity} />,
                    count(sum(activity.admitted)),
                    count(sum(activity.refused)),
                    hasCost(config) ? formatAmount(sum(activity.cost), config.unit) : "–",
                  ])}
                />
              </Card>
            </>
          );
        }}
      </Loaded>
    </>
  );
}
