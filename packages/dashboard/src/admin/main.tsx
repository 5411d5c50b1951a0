import "../styles/base.css";
import "../styles/controls.css";
import "../styles/admin.css";
import { type ActionName, type AdminClient, AdminError, adminClient } from "@lymit/admin-api";
import { render } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { SessionContext, type View } from "./api";
import { Changes } from "./change";
import { Shell } from "./shell";
import { SignIn } from "./sign-in";
import { StatusProvider } from "./status";

const TOKEN = "lymit-admin-token";
const VIEW = "lymit-view";
/** Longer than a server waits for its store, so that the server can name the cause. */
const READ_TIMEOUT = 6000;
const baseUrl = new URL(".", location.href).href;

/** `lymit dev`'s link has the token in its fragment, which no server or log ever sees. */
function storedToken(): string | null {
  const linked = /^#token=(.+)/.exec(location.hash)?.[1];
  if (linked) {
    sessionStorage.setItem(TOKEN, linked);
    history.replaceState(null, "", location.pathname);
  }
  return sessionStorage.getItem(TOKEN);
}

function App() {
  const [token, setToken] = useState(storedToken);
  const [reason, setReason] = useState<string>();
  const [view, setView] = useState<View>({
    project: "default",
    mode: undefined,
    range: "5m",
    ...JSON.parse(sessionStorage.getItem(VIEW) ?? "{}"),
  });
  const [revision, setRevision] = useState(0);
  useEffect(() => {
    const follow = () => setToken(storedToken());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  useEffect(() => sessionStorage.setItem(VIEW, JSON.stringify(view)), [view]);

  function signOut(why?: string) {
    sessionStorage.clear();
    setToken(null);
    setReason(why);
  }
  async function signIn(adminToken: string) {
    await adminClient({ baseUrl, adminToken })("status/get", {});
    sessionStorage.setItem(TOKEN, adminToken);
    setToken(adminToken);
  }
  const admin = useMemo((): AdminClient => {
    const call = (name: ActionName) =>
      adminClient({
        baseUrl,
        adminToken: token ?? "",
        timeout: /\/(get|list|read|entries|usage|top|days)$/.test(name) ? READ_TIMEOUT : undefined,
      });
    return (name, input) =>
      call(name)(name, input).catch((error) => {
        if (error instanceof AdminError && error.code === "invalid_admin_token")
          signOut("That token is no longer accepted.");
        throw error;
      });
  }, [token]);

  if (!token) return <SignIn reason={reason} onSubmit={signIn} />;
  const changeView = (change: Partial<View>) => setView((last) => ({ ...last, ...change }));
  return (
    <SessionContext.Provider
      value={{ admin, view, changeView, revision, changed: () => setRevision((last) => last + 1) }}
    >
      <StatusProvider>
        <Changes>
          <Shell onSignOut={() => signOut()} />
        </Changes>
      </StatusProvider>
    </SessionContext.Provider>
  );
}

const root = document.body.appendChild(document.createElement("div"));
render(<App />, root);
// The back/forward cache would bring the page back as it was, after a sign-out and with its secrets.
addEventListener("pagehide", () => render(null, root));
addEventListener("pageshow", ({ persisted }) => persisted && render(<App />, root));
