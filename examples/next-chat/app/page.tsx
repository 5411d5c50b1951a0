"use client";

import { useChat } from "@ai-sdk/react";
import { parseRefusal, useBudget } from "@lymit/react";
import { useEffect, useRef, useState } from "react";
import { modelFor } from "../lib/plans";
import { BudgetMeter } from "./budget-meter";
import { PlanPicker } from "./plan-picker";
import { RefusalNotice, type Refused } from "./refusal-notice";
import { type Ending, Transcript } from "./transcript";

export default function Chat() {
  const { limits, refresh } = useBudget("/api/budget");
  const monthly = limits.find(({ namespace }) => namespace === "monthly");
  const [draft, setDraft] = useState("");
  const [refused, setRefused] = useState<Refused>();
  const [endings, setEndings] = useState<Record<string, Ending | undefined>>({});
  const lastSent = useRef("");
  const { messages, setMessages, sendMessage, status, stop, error, clearError } = useChat({
    onFinish({ message, finishReason, isAbort, isError }) {
      const end = (ending: Ending) => setEndings((all) => ({ ...all, [message.id]: ending }));
      if (isAbort) end("stopped");
      else if (isError) end("failed");
      else if (finishReason === "length") end("cut");
    },
    onError(error) {
      const refusal = parseRefusal(error);
      setRefused(refusal && { ...refusal, text: lastSent.current, at: Date.now() });
      if (!refusal) return;
      // Left in the history, a refused message would be sent again with every later one.
      setMessages((all) =>
        all.slice(
          0,
          all.findLastIndex(({ role }) => role === "user"),
        ),
      );
      setDraft(lastSent.current);
    },
  });
  useEffect(() => {
    if (status !== "submitted") refresh();
  }, [status, refresh]);

  function send() {
    lastSent.current = draft;
    setDraft("");
    // The server chooses the model. This only prices the first reservation.
    void sendMessage({ text: draft }, { body: { model: monthly && modelFor(monthly) } });
  }

  function onPaid() {
    clearError();
    refresh();
  }

  function startOver() {
    setMessages([]);
    setEndings({});
    clearError();
  }

  const busy = status === "submitted" || status === "streaming";
  return (
    <div className="app">
      <aside>
        <h1>Chat on a budget</h1>
        {monthly && <BudgetMeter monthly={monthly} />}
        {monthly && <PlanPicker limit={monthly.limit} onPaid={onPaid} />}
      </aside>
      <main>
        <Transcript messages={messages} endings={endings} />
        {error && refused && (
          <RefusalNotice
            refused={refused}
            remaining={monthly?.remaining ?? 0}
            hasHistory={messages.length > 0}
          />
        )}
        {error && !refused && <p role="alert">Something went wrong. Send your message again.</p>}
        <form action={send}>
          <input
            aria-label="Message"
            placeholder="Ask something"
            required
            autoComplete="off"
            value={draft}
            onChange={(event) => setDraft(event.target.value)}
          />
          <button type="submit" disabled={busy}>
            Send
          </button>
          <button type="button" disabled={!busy} onClick={stop}>
            Stop
          </button>
          <button type="button" disabled={busy || messages.length === 0} onClick={startOver}>
            New chat
          </button>
        </form>
      </main>
    </div>
  );
}
