import type { Customer as Found, Refusal } from "@lymit/admin-api";
import { formatAmount, show } from "@lymit/sdk/internal";
import { Fragment } from "preact";
import { Card, Empty, Table } from "../../ui/controls";
import { useQuery, useSession } from "../api";
import { ChangeButton } from "../change";
import { forget } from "../changes/counts";
import { block } from "../changes/overrides";
import { openCustomer, usePlace } from "../location";
import { CustomerLink, Heading, Loaded, ModeControl, Reason, When } from "../parts";
import { Spending } from "./spending";
import { obstacleIn, StandingCard, viewOf } from "./standing";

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

/** Each reason once, with the namespaces that it holds in. */
function obstaclesOf({ namespaces, refusals }: Found): string[] {
  const places = new Map<string, string[]>();
  for (const standing of namespaces) {
    const { name, isUsed, numbers } = standing;
    // An empty balance that they have never asked may be for another kind of identifier.
    const applies =
      isUsed ||
      numbers.length > 0 ||
      refusals.some((each) => each.namespace === name && !each.sharedWith);
    const obstacle = applies && obstacleIn(standing);
    if (obstacle) places.set(obstacle, [...(places.get(obstacle) ?? []), name]);
  }
  return [...places].map(([obstacle, names]) => `In ${names.join(", ")}, ${obstacle}.`);
}

/** The answer to "why is this customer blocked?" */
function Verdict({ identifier, found }: { identifier: string; found: Found }) {
  const trimmed = identifier.trim();
  const [last] = found.refusals;
  const aliases = found.aliases.map((alias) => (
    <span key={alias}>
      {" "}
      See also <CustomerLink identifier={alias} />.
    </span>
  ));
  if (!last && !found.namespaces.some(({ isUsed }) => isUsed))
    return (
      <p class="alert warn" role="status">
        Nothing is counted for {show(identifier)} with {found.mode} keys. It must match exactly, in
        letter case too. A request that has only a workspace's limits is counted under the
        workspace.{" "}
        {trimmed && trimmed !== identifier && (
          <>
            It has a space at one end. Try <CustomerLink identifier={trimmed} />.
          </>
        )}
        {aliases}
      </p>
    );
  const obstacles = obstaclesOf(found);
  return (
    <p class={`alert ${obstacles.length > 0 ? "bad" : last ? "warn" : "good"}`} role="status">
      <strong>
        {obstacles.length > 0 ? "Blocked." : "They have room in each of their own limits."}
      </strong>{" "}
      {obstacles.join(" ")}
      {obstacles.length === 0 && last && (
        <>
          They were last refused on <When time={last.at} /> by <Refuser {...last} />: {last.why}
        </>
      )}
      {aliases}
    </p>
  );
}

function Refuser({ namespace, sharedWith }: Pick<Refusal, "namespace" | "sharedWith">) {
  return (
    <>
      <a class="name" href={`#/namespaces/${namespace}`}>
        {namespace}
      </a>
      {sharedWith && (
        <>
          {" "}
          of <CustomerLink identifier={sharedWith} />
        </>
      )}
    </>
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
  const credits = standings.flatMap(({ credits, unit, name }) =>
    credits ? `${formatAmount(credits, unit)} of grants in ${name}` : [],
  );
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
                <StandingCard project={project} identifier={identifier} standing={standing} />
                {standing.config.history !== undefined && (
                  <Spending view={viewOf(project, standing)} identifier={identifier} />
                )}
              </Fragment>
            ))}
            <Refusals refusals={found.refusals} />
            <div class="row end">
              {blockable.length > 0 && (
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
