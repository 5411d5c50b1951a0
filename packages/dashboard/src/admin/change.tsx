// The one way that the dashboard changes anything: a dialog says what will happen, and asks.

import type { AdminClient, AdminError, Doubt } from "@lymit/admin-api";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Alert } from "../ui/controls";
import { useSession } from "./api";

export type Values = Record<string, string>;

export interface Change {
  title: string;
  /** The words on the button that does it. */
  verb: string;
  isDangerous?: boolean;
  /** What will happen, and any fields. */
  body: ComponentChildren;
  /** If it gives doubts, they are shown, and the button must be pressed again. */
  check?(admin: AdminClient, values: Values): Promise<Doubt[]>;
  /** Shows what a doubt offers, as further fields. */
  offer?(doubt: Doubt): ComponentChildren;
  /** Gives a sentence that says what was done. It must be safe to retry when an earlier outcome is unknown. */
  run(admin: AdminClient, values: Values, doubts: Doubt[], isRetry: boolean): Promise<string>;
}

const NOTICE_SHOWN_FOR = 6000;
/** After these, the change may have been made all the same. */
const UNKNOWN_OUTCOMES = ["network_error", "store_unavailable", "internal"];

const AskContext = createContext<(change: Change) => void>(() => {});

/** The second click of a double click, or a key that is held, would act on something not yet seen. */
function ignoreRepeats(event: MouseEvent | KeyboardEvent): void {
  const isRepeat = "repeat" in event ? event.repeat && event.key === "Enter" : event.detail > 1;
  const target = event.target as Element;
  // Text can still be selected in a field.
  const isGuarded = target.closest("dialog, [aria-haspopup]") && !target.matches(".field input");
  if (!isRepeat || !(isGuarded || event.type === "keydown")) return;
  event.preventDefault();
  event.stopPropagation();
}

function Dialog({ change, onClose }: { change: Change; onClose(done?: string): void }) {
  const { admin, changed } = useSession();
  const [doubts, setDoubts] = useState<Doubt[]>([]);
  const [error, setError] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const isRunning = useRef(false);
  const isRetry = useRef(false);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // It was about the page that has been left, but an outcome is still worth seeing.
    const leave = () => isRunning.current || onClose();
    addEventListener("popstate", leave);
    return () => {
      removeEventListener("popstate", leave);
      element?.close();
    };
  }, []);

  async function run(values: Values): Promise<string> {
    try {
      return await change.run(admin, values, doubts, isRetry.current);
    } catch (thrown) {
      const { code, message } = thrown as AdminError;
      if (!UNKNOWN_OUTCOMES.includes(code) || message.endsWith("Nothing was changed."))
        throw thrown;
      isRetry.current = true;
      throw new Error(
        `It is not known whether this was saved, and it is safe to try again. ${message}`,
      );
    } finally {
      changed();
    }
  }

  async function submit(event: Event) {
    event.preventDefault();
    if (isRunning.current) return;
    const values = Object.fromEntries(
      new FormData(event.currentTarget as HTMLFormElement),
    ) as Values;
    isRunning.current = true;
    setBusy(true);
    setError(undefined);
    try {
      const found =
        doubts.length === 0 && !isRetry.current
          ? ((await change.check?.(admin, values)) ?? [])
          : [];
      if (found.length > 0) return setDoubts(found);
      onClose(await run(values));
    } catch (thrown) {
      setError((thrown as Error).message);
    } finally {
      isRunning.current = false;
      setBusy(false);
    }
  }
  function cancel(event: Event) {
    event.preventDefault();
    if (!isRunning.current) onClose();
  }

  return (
    <dialog
      ref={dialog}
      aria-labelledby={id}
      onCancel={cancel}
      // A browser closes it on a second Esc, whatever the first was told.
      onClose={() => (isRunning.current ? dialog.current?.showModal() : onClose())}
    >
      <form class="stack" onSubmit={submit}>
        <h2 id={id}>{change.title}</h2>
        <div class="stack" onInput={() => setDoubts([])}>
          {change.body}
        </div>
        {doubts.map((doubt) => (
          <div key={doubt.text} class="alert warn stack" role="alert">
            {doubt.text}
            {change.offer?.(doubt)}
          </div>
        ))}
        <Alert>{error}</Alert>
        <div class="row end">
          <button type="button" onClick={cancel} disabled={isBusy}>
            Cancel
          </button>
          <button
            type="submit"
            class={change.isDangerous ? "primary danger" : "primary"}
            aria-disabled={isBusy}
          >
            {isBusy ? "Working…" : doubts.length > 0 ? "Go ahead" : change.verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}

export function Changes({ children }: { children: ComponentChildren }) {
  const [change, setChange] = useState<Change>();
  const [notice, setNotice] = useState<{ text?: string }>({});
  useEffect(() => {
    const timer = setTimeout(
      () => notice.text && setNotice({}),
      Math.max(NOTICE_SHOWN_FOR, 70 * (notice.text?.length ?? 0)),
    );
    return () => clearTimeout(timer);
  }, [notice]);
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    for (const type of ["mousedown", "click", "keydown"] as const)
      addEventListener(type, ignoreRepeats, options);
    // It was about the page that has been left.
    addEventListener("popstate", () => setNotice({}), options);
    return () => listening.abort();
  }, []);
  function close(text?: string) {
    setChange(undefined);
    if (text) setNotice({ text });
  }
  return (
    <AskContext.Provider value={setChange}>
      {children}
      {change && <Dialog change={change} onClose={close} />}
      <p class="notice" role="status">
        {notice.text}
      </p>
    </AskContext.Provider>
  );
}

/** `change` is made at the press, so that it keeps what was on screen then. */
export function ChangeButton(props: { change(): Change; class?: string; children: string }) {
  const ask = useContext(AskContext);
  return (
    <button
      type="button"
      aria-haspopup="dialog"
      class={props.class}
      onClick={() => ask(props.change())}
    >
      {props.children}
    </button>
  );
}
