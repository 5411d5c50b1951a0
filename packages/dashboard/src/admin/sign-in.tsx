import type { AdminError } from "@lymit/admin-api";
import { useState } from "preact/hooks";
import { Brand } from "../ui/chrome";
import { Alert, Field } from "../ui/controls";

export function SignIn({
  reason,
  onSubmit,
}: {
  reason?: string;
  onSubmit(token: string): Promise<void>;
}) {
  const [error, setError] = useState(reason);
  function submit(event: Event) {
    event.preventDefault();
    onSubmit(String(new FormData(event.currentTarget as HTMLFormElement).get("token"))).catch(
      ({ code, message }: AdminError) =>
        setError(
          code === "invalid_admin_token" ? "That is not this server's admin token." : message,
        ),
    );
  }
  return (
    <main class="sign-in stack">
      <Brand />
      <form class="card" onSubmit={submit}>
        <h1>Sign in</h1>
        <p class="muted">
          Use this server's <code>LYMIT_ADMIN_TOKEN</code>, or the link that <code>lymit dev</code>{" "}
          or <code>lymit dashboard</code> printed.
        </p>
        <Field
          label="Admin token"
          name="token"
          type="password"
          autocomplete="current-password"
          required
        />
        <Alert>{error}</Alert>
        <button type="submit" class="primary">
          Sign in
        </button>
      </form>
      <p class="muted">
        New to rate limits? <a href="lab">Play with one in the lab</a>.
      </p>
    </main>
  );
}
