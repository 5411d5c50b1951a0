// What the manual's samples take as already made, as an app would have it.

type Namespace = import("@lymit/sdk").Namespace;

declare const lymit: import("@lymit/sdk").Lymit;
declare const api: Namespace;
declare const requests: Namespace;
declare const streams: Namespace;
declare const daily: Namespace;
declare const pool: Namespace;
declare const monthly: Namespace;
declare const tokens: Namespace;
declare const user: { id: string; plan: string; teamId: string; billingStart: Date };
declare const openai: import("openai").OpenAI;
declare function sessionOf(request: unknown): Promise<typeof user | undefined>;
declare function callModel(options?: { maxTokens: number }): Promise<{ totalTokens: number }>;
declare const sqliteStore: (path: string, now?: () => number) => import("@lymit/sdk").Store;
declare const store: import("@lymit/sdk").Store;
declare const socket: {
  on(event: "message", listener: (text: string) => unknown): void;
  send(text: string): void;
  close(): void;
};
declare const app: import("hono").Hono<{
  Bindings: { AI: { run(model: string, input: object): Promise<{ response: string }> } };
}>;
declare const warehouse: { upsert(rows: object[]): Promise<void> };
declare const stripe: import("stripe").default;
declare function stripeIdOf(identifier: string): Promise<string | null>;
declare function sendEmail(to: string, text: string): Promise<void>;
type Customer = { id: string; plan: string; seats: number; billingStart: Date };
type Payment = { id: string; customerId: string; product: string };
declare const server: import("node:http").Server;
declare function answer(request: Request): Promise<Response>;
