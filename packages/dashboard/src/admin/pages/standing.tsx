import type { Customer } from "@lymit/admin-api";
import { formatAmount, formatField, traitsOf } from "@lymit/sdk/internal";
import { Badge, Card, Table } from "../../ui/controls";
import { ChangeButton } from "../change";
import { block, type CustomerView } from "../changes/blocks";
import { grant, reset, revoke } from "../changes/counts";
import { setOverride } from "../changes/overrides";
import { Bar, When } from "../parts";
import { OverrideTable } from "./overrides";
import { obstacleIn } from "./verdict";

type Standing = Customer["namespaces"][number];

export function viewOf(
  project: string,
  { mode, name, unit, numbers, identifier, isCounted }: Standing,
): CustomerView {
  return { project, mode, namespace: name, unit, numbers, identifier, isCounted };
}

function Amounts({ standing }: { standing: Standing }) {
  const {
    remaining,
    limit,
    credits = 0,
    overage = 0,
    held = 0,
    owed = 0,
    reset,
    numbers,
    unit,
    config,
  } = standing;
  const shown = (amount: number) => formatAmount(amount, unit);
  const hasAllowance = traitsOf(config).hasAllowance;
  const left = hasAllowance ? remaining - credits - overage : credits;
  const parts = [
    hasAllowance && credits > 0 && `${shown(credits)} in grants`,
    overage > 0 && `${shown(overage)} of overage to go`,
    held > 0 && `${shown(held)} held`,
    owed > 0 && `${shown(owed)} owed`,
  ];
  const settings = numbers.map(
    ({ field, value, layer }) => `${field} ${formatField(field, value, unit)} (${layer})`,
  );
  return (
    <div class="numbers">
      <p>
        <span class="figure">{shown(left)}</span>
        {[`${hasAllowance ? ` of ${shown(limit)}` : ""} left`, ...parts].filter(Boolean).join(", ")}
      </p>
      {hasAllowance && <Bar share={left / limit} tone="accent" />}
      {hasAllowance && (
        <p class="muted">
          {settings.join(", ")}.{" "}
          {left < limit && !traitsOf(config).leases && (
            <>
              Resets <When time={reset} />.
            </>
          )}
        </p>
      )}
    </div>
  );
}

export function StandingCard({
  project,
  askedFor,
  standing,
}: {
  project: string;
  askedFor: string;
  standing: Standing;
}) {
  const {
    name,
    identifier,
    tier,
    isTierUnknown,
    config,
    grants,
    overrides,
    unit,
    isUsed,
    isCounted,
  } = standing;
  const view = viewOf(project, standing);
  const { hasAllowance } = traitsOf(config);
  const actions = (
    <div class="row">
      {grants && <ChangeButton change={() => grant(view, identifier, isUsed)}>Grant</ChangeButton>}
      {hasAllowance && (
        <ChangeButton change={() => setOverride(view, { fixed: { identifier } })}>
          Raise
        </ChangeButton>
      )}
      <ChangeButton change={() => reset(view, identifier)}>Reset</ChangeButton>
      {hasAllowance && (
        <ChangeButton class="danger" change={() => block([view], identifier)}>
          Block
        </ChangeButton>
      )}
    </div>
  );
  const note = (
    <>
      <a href={`#/namespaces/${name}`}>{config.algorithm}</a> {tier && <Badge>tier {tier}</Badge>}{" "}
      {isTierUnknown && <Badge>base numbers, tier not known</Badge>}{" "}
      {identifier !== askedFor && <Badge>counted as {identifier}</Badge>}{" "}
      {config.shadow && <Badge tone="warn">shadow</Badge>}{" "}
      {isCounted ? (
        obstacleIn(standing) && <Badge tone="bad">no room</Badge>
      ) : (
        <Badge>nothing counted</Badge>
      )}
    </>
  );
  return (
    <Card title={name} note={note} actions={actions}>
      <Amounts standing={standing} />
      {grants && grants.length > 0 && (
        <Table
          headings={["Grant", "Amount", "Left", "Expires", ""]}
          rows={grants.map((each) => [
            each.key,
            <code>{each.key}</code>,
            formatAmount(each.amount, unit),
            formatAmount(each.remaining, unit),
            each.expiresAt ? <When time={each.expiresAt} /> : "Never",
            <ChangeButton class="quiet" change={() => revoke(view, identifier, each)}>
              Revoke
            </ChangeButton>,
          ])}
        />
      )}
      {overrides.length > 0 && <OverrideTable view={view} overrides={overrides} />}
    </Card>
  );
}
