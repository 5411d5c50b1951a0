import type { UIMessage } from "ai";
import { Fragment } from "react";

const ENDINGS = {
  cut: "This answer was cut short. It is as long as your budget and the model allow.",
  stopped: "You stopped this answer.",
  failed: "This answer broke off.",
};

/** Why an answer is not whole. */
export type Ending = keyof typeof ENDINGS;

export function Transcript({
  messages,
  endings,
}: {
  messages: UIMessage[];
  endings: Record<string, Ending | undefined>;
}) {
  return (
    // Its CSS keeps it scrolled to the newest.
    // biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it.
    <div className="messages" role="log" aria-label="Chat" tabIndex={0}>
      <div>
        {messages.map(({ id, role, parts }) => {
          const text = parts.map((part) => (part.type === "text" ? part.text : "")).join("");
          const ending = endings[id];
          return (
            <Fragment key={id}>
              {text && <p className={role}>{text}</p>}
              {ending && (
                <p role="status" className="note">
                  {ENDINGS[ending]}
                </p>
              )}
            </Fragment>
          );
        })}
      </div>
    </div>
  );
}
