import { useEffect, useRef, useState } from "preact/hooks";
import { Brand, ThemeButton } from "../ui/chrome";
import { useQuery, useSession } from "./api";
import { Audit } from "./pages/audit";
import { Feed } from "./pages/feed";
import { Keys } from "./pages/keys";
import { Namespace } from "./pages/namespace";
import { Overview } from "./pages/overview";
import { Projects } from "./pages/projects";

const PAGES = [
  ["", "Overview", Overview],
  ["feed", "Live feed", Feed],
  ["keys", "Keys", Keys],
  ["projects", "Projects", Projects],
  ["audit", "Audit log", Audit],
] as const;

function currentPath(): string {
  return location.hash.startsWith("#/") ? location.hash.slice(2) : "";
}

export function Shell({ onSignOut }: { onSignOut(): void }) {
  const { view, changeView } = useSession();
  const projects = useQuery("projects/list", {}, 30_000).data?.projects ?? [];
  const [path, setPath] = useState(currentPath);
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    function follow() {
      setPath(currentPath());
      main.current?.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  const namespace = /^namespaces\/(.+)/.exec(path)?.[1];
  const [active, title, Page] = PAGES.find(([route]) => route === path) ?? PAGES[0];
  document.title = `${namespace ?? title} · Lymit`;
  function switchProject(project: string) {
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
          {PAGES.map(([route, label]) => (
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
        {namespace ? (
          <Namespace key={`${view.project}/${view.mode}/${namespace}`} name={namespace} />
        ) : (
          <Page key={view.project} />
        )}
      </main>
    </div>
  );
}
