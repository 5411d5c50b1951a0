import type { ListedOverride } from "@lymit/admin-api";
import { useState } from "preact/hooks";
import { Badge, Card, Empty, Table } from "../../ui/controls";
import { useQuery } from "../api";
import { ChangeButton } from "../change";
import { type NamespaceView, numbersOf, removeOverride, setOverride } from "../changes/overrides";
import { CustomerLink, Loaded, Pager, When } from "../parts";

const PAGE = 20;

export function OverrideTable({
  view,
  overrides,
  isMasked,
}: {
  view: NamespaceView;
  overrides: ListedOverride[];
  isMasked?: boolean;
}) {
  return (
    <Table
      headings={["For", "Numbers", "Expires", "Status", ""]}
      rows={overrides.map((each) => [
        JSON.stringify([each.tier, each.identifier]),
        each.identifier === undefined ? (
          <strong>{each.tier === undefined ? "Everyone" : `Tier ${each.tier}`}</strong>
        ) : (
          <CustomerLink identifier={each.identifier} isMasked={isMasked} />
        ),
        numbersOf(each, view.unit),
        each.expiresAt ? <When time={each.expiresAt} /> : "Never",
        <Badge tone={each.status === "in force" ? "good" : "warn"}>{each.status}</Badge>,
        <>
          <ChangeButton class="quiet" change={() => setOverride(view, { editing: each })}>
            Edit
          </ChangeButton>
          <ChangeButton class="quiet" change={() => removeOverride(each, view.unit)}>
            Remove
          </ChangeButton>
        </>,
      ])}
    />
  );
}

export function Overrides({ view, isMasked }: { view: NamespaceView; isMasked: boolean }) {
  const { project, namespace } = view;
  const [{ search, offset }, setPlace] = useState({ search: "", offset: 0 });
  const query = useQuery(
    "overrides/list",
    { project, namespace, search, offset, count: PAGE },
    5000,
  );
  const actions = (
    <div class="row">
      <input
        type="search"
        aria-label="Search rules"
        placeholder="Search rules"
        onInput={({ currentTarget }) => setPlace({ search: currentTarget.value, offset: 0 })}
      />
      <ChangeButton class="primary" change={() => setOverride(view)}>
        New override
      </ChangeButton>
    </div>
  );
  return (
    <Card
      title="Overrides and rules"
      note="Other numbers for everyone, a tier or one identifier, with no deploy."
      actions={actions}
    >
      <Loaded query={query}>
        {({ total, overrides }) => (
          <>
            {total === 0 ? (
              <Empty title={search ? "No rule matches" : "No overrides"}>
                The numbers in your code apply.
              </Empty>
            ) : (
              <OverrideTable view={view} overrides={overrides} isMasked={isMasked} />
            )}
            <Pager
              offset={offset}
              size={PAGE}
              total={total}
              onChange={(next) => setPlace({ search, offset: next })}
            />
          </>
        )}
      </Loaded>
    </Card>
  );
}
