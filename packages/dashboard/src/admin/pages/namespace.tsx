import type { ActionOutput } from "@lymit/admin-api";
import { formatField } from "@lymit/sdk/internal";
import { useState } from "preact/hooks";
import { Badge, Card, Table } from "../../ui/controls";
import { useQuery, useSession } from "../api";
import { ChangeButton } from "../change";
import { reset } from "../changes/counts";
import { ActivityCharts, hasCost } from "../charts";
import { Heading, Loaded, Ranking, RevealButton, ViewControls } from "../parts";
import { ServerOnly, useIsDirect } from "../status";
import { CustomerSearch } from "./customer";
import { Overrides } from "./overrides";
import { Revenue } from "./revenue";

type Detail = ActionOutput<"namespaces/get">;

function Policy({ tiers, unit }: Pick<Detail, "tiers"> & { unit?: string }) {
  return (
    <Card title="Policy" note="What the code declares, beside what applies.">
      <Table
        headings={["Number", "In code", "In force", "Set by"]}
        rows={tiers.flatMap(({ tier, numbers }) =>
          // A tier shows its ceiling, and whatever else it changes.
          numbers
            .filter(({ layer }, index) => tier === null || index === 0 || layer.startsWith("tier"))
            .map(({ field, declared, value, layer }): [string, ...preact.ComponentChildren[]] => [
              `${tier}/${field}`,
              <>
                {tier !== null && <span class="muted">{tier} · </span>}
                {field}
              </>,
              formatField(field, declared, unit),
              <strong>{formatField(field, value, unit)}</strong>,
              <Badge tone={layer.endsWith("override") ? "warn" : "plain"}>{layer}</Badge>,
            ]),
        )}
      />
    </Card>
  );
}

export function Namespace({ name }: { name: string }) {
  const { view } = useSession();
  const [reveal, setReveal] = useState(false);
  // The page does the masking, since a masked name must still lead to its customer.
  const query = useQuery("namespaces/get", { ...view, namespace: name, reveal: true }, 2000);
  const { data } = query;
  const isDirect = useIsDirect();
  return (
    <>
      <Heading
        title={name}
        note={data ? `${data.config.algorithm}: ${data.inForce}` : "A namespace"}
      >
        <CustomerSearch />
        <ViewControls shown={data?.mode} />
      </Heading>
      <Loaded query={query}>
        {({ times, activity, config, tiers, mode, heaviest, mostRefused }) => {
          const { unit } = config;
          const numbers = tiers[0]?.numbers ?? [];
          const shown = { project: view.project, mode, namespace: name, unit, numbers };
          return (
            <>
              <ServerOnly>
                <ActivityCharts times={times} activity={activity} config={config} />
              </ServerOnly>
              {config.history !== undefined && (
                <Revenue
                  view={shown}
                  isMasked={!reveal}
                  actions={isDirect && <RevealButton revealed={reveal} onChange={setReveal} />}
                />
              )}
              <ServerOnly>
                <Card
                  title="Top identifiers"
                  note="Over this hour and the last."
                  actions={<RevealButton revealed={reveal} onChange={setReveal} />}
                >
                  <div class="pair">
                    {hasCost(config) && (
                      <Ranking
                        title="Heaviest, by cost"
                        ranked={heaviest}
                        tone="good"
                        unit={unit}
                        isMasked={!reveal}
                      />
                    )}
                    <Ranking
                      title="Most refused"
                      ranked={mostRefused}
                      tone="bad"
                      isMasked={!reveal}
                    />
                  </div>
                </Card>
              </ServerOnly>
              {numbers.length > 0 && <Policy tiers={tiers} unit={unit} />}
              {numbers.length > 0 && !isDirect && <Overrides view={shown} isMasked={!reveal} />}
              <div class="row end">
                <ChangeButton class="danger" change={() => reset(shown)}>
                  Reset everyone
                </ChangeButton>
              </div>
            </>
          );
        }}
      </Loaded>
    </>
  );
}
