import type {
  ActionInput,
  ActionName,
  ActionOutput,
  AdminClient,
  Mode,
  Range,
} from "@lymit/admin-api";
import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";

export interface View {
  project: string;
  /** Undefined lets the server choose the one in use. */
  mode: Mode | undefined;
  range: Range;
}

export interface Session {
  admin: AdminClient;
  view: View;
  changeView(change: Partial<View>): void;
  /** Goes up after each change, so that everything on the page is read again. */
  revision: number;
  changed(): void;
}

export const SessionContext = createContext(undefined as unknown as Session);

export function useSession(): Session {
  return useContext(SessionContext);
}

const STALE_AFTER = 300;

export interface Query<Data> {
  data?: Data;
  error?: string;
}

/** Reads now and every few seconds, while the tab is in view. An error keeps the last data, if that answered the same question. */
export function useQuery<Name extends ActionName>(
  name: Name,
  input: ActionInput<Name>,
  every: number,
  restartOn: unknown[] = [JSON.stringify(input)],
): Query<ActionOutput<Name>> {
  const { admin, revision } = useSession();
  const [query, setQuery] = useState<Query<ActionOutput<Name>> & { asked?: string }>({});
  const asked = JSON.stringify([name, restartOn]);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    let current = true;
    async function read() {
      const next = document.hidden
        ? {}
        : await admin(name, input).then(
            (data) => ({ data, error: undefined }),
            (error: Error) => ({ error: error.message }),
          );
      if (!current) return;
      setQuery((last) => ({ ...(last.asked === asked && last), ...next, asked }));
      timer = setTimeout(read, "error" in next && next.error ? Math.min(every, 1000) : every);
    }
    void read();
    // The answer to another question stays for a moment only, so that a quick read does not flicker.
    const stale = setTimeout(
      () => setQuery((last) => (last.asked === asked ? last : {})),
      STALE_AFTER,
    );
    return () => {
      current = false;
      clearTimeout(timer);
      clearTimeout(stale);
    };
  }, [name, revision, ...restartOn]);
  return query;
}
