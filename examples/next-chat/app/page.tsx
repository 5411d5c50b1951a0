"use client";

import { useChat } from "@ai-sdk/react";
import { BudgetMeter } from "./budget-meter";

/** The AI SDK gives a refusal's body as the error's message. */
function reasonFor(error: Error): string {
  try {
    return JSON.parse(error.message).detail;
  } catch {
    return error.message;
  }
}

export default function Chat() {
  const { messages, sendMessage, status, stop, error } = useChat();
  const busy = status === "submitted" || status === "streaming";
  return (
    <main>
      <h1>Chat on a budget</h1>
      <BudgetMeter status={status} />
      {messages.map(({ id, role, parts }) => (
        <p key={id} className={role}>
          {parts.map((part) => (part.type === "text" ? part.text : "")).join("")}
        </p>
      ))}
      {error && <p role="alert">{reasonFor(error)}</p>}
      <form action={(form) => void sendMessage({ text: String(form.get("text")) })}>
        <input
          name="text"
          aria-label="Message"
          placeholder="Ask something"
          required
          autoComplete="off"
        />
        <button type="submit" disabled={busy}>
          Send
        </button>
        <button type="button" disabled={!busy} onClick={stop}>
          Stop
        </button>
      </form>
    </main>
  );
}
