import type { Status } from "@lymit/admin-api";
import { useSession } from "./api";
import { count } from "./charts";
import { useStatus } from "./status";

function meanwhile(failModes: Status["failModes"] = {}): string {
  const named = Object.entries(failModes).map(([namespace, mode]) => `${namespace} fails ${mode}`);
  return [
    "Meanwhile apps follow their fail mode. By default, limits on requests let everything through, and budgets are counted in each app process.",
    named.length > 0 ? `By their configs, ${named.join(", ")}.` : "",
    "Charges wait in the apps. This page recovers by itself.",
  ].join(" ");
}

function Notice({ title, children }: { title: string; children: preact.ComponentChildren }) {
  return (
    <p class="alert bad" role="alert">
      <strong>{title}</strong> {children}
    </p>
  );
}

/** Says on every page when limits are not being kept. */
export function Trouble() {
  const { project } = useSession().view;
  const { data, error } = useStatus();
  if (error && data?.isDirect)
    return (
      <Notice title="lymit dashboard has stopped.">
        Your app does not depend on it. Run it again, and open its new link.
      </Notice>
    );
  if (error)
    return <Notice title="The Lymit server is not answering.">{meanwhile(data?.failModes)}</Notice>;
  if (data?.store === "failing")
    return (
      <Notice title={`${data.storeName} is not answering, so nothing can be read or saved.`}>
        {meanwhile(data.failModes)}
      </Notice>
    );
  if (!data) return null;
  const { spentQuota, notInPlan, othersOverQuota } = data;
  return (
    <>
      {spentQuota && <SpentQuota {...spentQuota} />}
      {notInPlan.length > 0 && (
        <Notice
          title={`This project's plan has no token buckets, so every call to ${notInPlan.join(", ")} fails.`}
        >
          <a href="#/projects">Change the plan of {project}</a>, or use another algorithm.
        </Notice>
      )}
      {othersOverQuota.length > 0 && (
        <Notice title={`This month's decisions are used up in ${othersOverQuota.join(", ")}.`}>
          <a href="#/projects">See the projects</a>.
        </Notice>
      )}
    </>
  );
}

function SpentQuota({ plan, decisions, turnedAway }: NonNullable<Status["spentQuota"]>) {
  const { project } = useSession().view;
  return (
    <Notice title={`The ${plan} plan's ${count(decisions)} decisions for this month are used up.`}>
      The server has turned away {count(turnedAway)} more. Meanwhile the middleware counts in each
      app process, or refuses where it fails closed, and a direct call throws.{" "}
      <a href="#/projects">Change the plan of {project}</a>.
    </Notice>
  );
}
