import { DEFAULT_PROJECT } from "@lymit/admin-api";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Brand, ThemeButton } from "../ui/chrome";
import { Alert } from "../ui/controls";
import { useQuery, useSession } from "./api";
import { usePlace } from "./location";
import { Audit } from "./pages/audit";
import { Customer } from "./pages/customer";
import { Feed } from "./pages/feed";
import { Keys } from "./pages/keys";
import { Namespace } from "./pages/namespace";
import { Overview } from "./pages/overview";
import { Projects } from "./pages/projects";
import { useIsDirect } from "./status";
import { Trouble } from "./trouble";

const PAGES = [
  ["", "Overview", Overview],
  ["customer", "Customer", Customer],
  ["feed", "Live feed", Feed],
  ["keys", "Keys", Keys],
  ["projects", "Projects", Projects],
  ["audit", "Audit log", Audit],
] as const;

/** The others need a server. */
const DIRECT_PAGES = PAGES.slice(0, 2);

export function Shell({ onSignOut }: { onSignOut(): void }) {
  const { view, changeView } = useSession();
  const listed = useQuery("projects/list", {}, 5000).data?.projects;
  const projects = listed ?? [];
  const pages = useIsDirect() ? DIRECT_PAGES : PAGES;
  const place = usePlace();
  const { path } = place;
  const main = useRef<HTMLElement>(null);
  const [goneProject, setGoneProject] = useState<string>();
  // Any later, it could take the focus from a box that is being typed in.
  useLayoutEffect(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [place]);
  useEffect(() => {
    if (!listed || listed.some(({ id }) => id === view.project)) return;
    switchProject(DEFAULT_PROJECT);
    setGoneProject(view.project);
  }, [listed]);

  const namespace = /^namespaces\/(.+)/.exec(path)?.[1];
  const [active, title, Page] = pages.find(([route]) => route === path) ?? PAGES[0];
  document.title = `${namespace ?? title} · Lymit`;
  function switchProject(project: string) {
    setGoneProject(undefined);
    changeView({ project, mode: undefined });
    if (namespace) location.hash = "/";
  }

  return (
    <div class="shell">
      <header class="sidebar">
        <Brand />
        {projects.length > 1 && (
          <label class="field">
            Project
            <select
              value={view.project}
              onChange={({ currentTarget }) => switchProject(currentTarget.value)}
            >
              {projects.map(({ id }) => (
                <option key={id}>{id}</option>
              ))}
            </select>
          </label>
        )}
        <nav aria-label="Pages">
          {pages.map(([route, label]) => (
            <a key={route} href={`#/${route}`} aria-current={route === active ? "page" : undefined}>
              {label}
            </a>
          ))}
          <a href="lab">Lab</a>
        </nav>
        <div class="session">
          <ThemeButton />
          <button type="button" class="quiet" onClick={onSignOut}>
            Sign out
          </button>
        </div>
      </header>
      <main class="stack" ref={main} tabIndex={-1}>
        <Trouble />
        <Alert>
          {goneProject &&
            `The project ${goneProject} is not on this server. This is ${view.project}.`}
        </Alert>
        {namespace ? (
          <Namespace key={`${view.project}/${view.mode}/${namespace}`} name={namespace} />
        ) : (
          <Page key={`${view.project} page`} />
        )}
      </main>
    </div>
  );
}
