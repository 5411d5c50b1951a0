import type { Customer as Found } from "@lymit/admin-api";
import { formatAmount } from "@lymit/sdk/internal";
import { Fragment } from "preact";
import { Card, Empty, Table } from "../../ui/controls";
import { useQuery, useSession } from "../api";
import { ChangeButton } from "../change";
import { block, unblock } from "../changes/blocks";
import { forget } from "../changes/counts";
import { openCustomer, usePlace } from "../location";
import { Heading, Loaded, ModeControl, Reason, When } from "../parts";
import { ServerOnly } from "../status";
import { Spending } from "./spending";
import { StandingCard, viewOf } from "./standing";
import { isBlockedByRule, Refuser, Verdict } from "./verdict";

export function CustomerSearch() {
  function search(event: Event) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    openCustomer(String(new FormData(form).get("identifier")));
    form.reset();
  }
  return (
    <form class="row" onSubmit={search}>
      <input
        type="search"
        name="identifier"
        aria-label="Find a customer"
        placeholder="Find a customer"
        autocomplete="off"
        spellcheck={false}
        required
      />
      <button type="submit">Find</button>
    </form>
  );
}

function Refusals({ refusals }: Pick<Found, "refusals">) {
  return (
    <Card
      title="Latest refusals"
      note="The last 20 entries, for a week. Those of one second share an entry."
    >
      {refusals.length === 0 ? (
        <Empty title="None">None is recorded for this identifier.</Empty>
      ) : (
        <Table
          headings={["When", "By", "Why"]}
          rows={refusals.map(({ at, namespace, sharedWith, ...reason }, index) => [
            `${at}/${index}`,
            <When time={at} seconds />,
            <Refuser namespace={namespace} sharedWith={sharedWith} />,
            <Reason {...reason} />,
          ])}
        />
      )}
    </Card>
  );
}

function Account({ identifier }: { identifier: string }) {
  const { project, mode } = useSession().view;
  const query = useQuery("customers/get", { project, mode, identifier }, 2000);
  const standings = (query.data?.namespaces ?? []).toSorted(
    (a, b) => Number(b.isUsed) - Number(a.isUsed),
  );
  const views = standings.map((standing) => viewOf(project, standing));
  const blockable = views.filter(({ numbers }) => numbers.length > 0);
  const balances = views.flatMap(({ numbers, namespace }) => (numbers.length > 0 ? [] : namespace));
  const credits = (query.data?.credits ?? []).map(
    ({ amount, unit, namespace }) => `${formatAmount(amount, unit)} of grants in ${namespace}`,
  );
  const blocks = standings
    .filter(isBlockedByRule)
    .flatMap(({ overrides }) => overrides.filter((each) => each.identifier !== undefined));
  return (
    <>
      <Heading title={identifier} note="What they have in every namespace.">
        <CustomerSearch />
        <ModeControl shown={query.data?.mode} />
      </Heading>
      <Loaded query={query}>
        {(found) => (
          <>
            <Verdict identifier={identifier} found={found} />
            {standings.map((standing) => (
              <Fragment key={standing.name}>
                <StandingCard project={project} askedFor={identifier} standing={standing} />
                {standing.config.history !== undefined && (
                  <Spending view={viewOf(project, standing)} identifier={standing.identifier} />
                )}
              </Fragment>
            ))}
            <ServerOnly>
              <Refusals refusals={found.refusals} />
            </ServerOnly>
            <div class="row end">
              {blocks.length > 0 && (
                <ChangeButton change={() => unblock(blocks, identifier)}>Unblock</ChangeButton>
              )}
              {blockable.length > blocks.length && (
                <ChangeButton class="danger" change={() => block(blockable, identifier, balances)}>
                  Block everywhere
                </ChangeButton>
              )}
              <ChangeButton class="danger" change={() => forget(project, identifier, credits)}>
                Forget
              </ChangeButton>
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}

export function Customer() {
  const { identifier } = usePlace();
  const { mode } = useSession().view;
  if (identifier !== undefined)
    return <Account key={`${mode}/${identifier}`} identifier={identifier} />;
  return (
    <>
      <Heading
        title="Customer"
        note="Why is someone blocked? See all of their limits, and act on them."
      />
      <Card
        title="Find a customer"
        note="Give the identifier that your app sends: a user's id, a workspace's, or an address."
      >
        <CustomerSearch />
      </Card>
    </>
  );
}
