import { Hono } from "hono";
import { version } from "../package.json";
import { mountAdmin } from "./admin/routes";
import { Recorder } from "./analytics/recorder";
import { DEFAULT_SHARDS } from "./catalog/catalog";
import { type Placement, Replica } from "./catalog/replica";
import { NamespaceRegistry } from "./decisions/namespace-registry";
import { Quotas } from "./decisions/quota";
import { mountDecisions } from "./decisions/routes";
import { errorResponse, notFound } from "./errors";
import { storeChecker } from "./health";
import type { Host } from "./host";
import { openApiDocument } from "./openapi";
import { mountPages } from "./pages";
import { deferOf, drainBody, loopbackOnly } from "./requests";
import { checkAdminToken } from "./secrets";

export interface AppOptions {
  adminToken: string | undefined;
  /** The built files of the dashboard and the lab, by path. */
  pages: Record<string, string>;
  /** Where the default project's state goes. Read only when that project is first created. */
  placement?: Placement;
  /** How often each process reports its analytics, in ms. */
  reportEvery?: number;
}

/** The whole server, on any host. */
export function createApp(host: Host, options: AppOptions) {
  const { placement = { shards: DEFAULT_SHARDS }, reportEvery = 1000 } = options;
  const adminToken = checkAdminToken(options.adminToken);
  const replica = new Replica(host.documents, placement);
  const recorder = new Recorder(host, reportEvery);
  const app = new Hono();
  if (host.name === "direct") app.use(loopbackOnly);
  else
    mountDecisions(app, replica, {
      counters: host.counters,
      registry: new NamespaceRegistry(replica),
      quotas: new Quotas(host.analytics),
      recorder,
    });
  const storeWorks = storeChecker(replica, host.counters);
  mountAdmin(app, adminToken, { host, replica, recorder }, storeWorks);
  mountPages(app, options.pages);
  app.get("/healthz", async (c) => {
    const works = await storeWorks(deferOf(c));
    const store = works ? "ok" : "failing";
    return c.json({ service: "lymit", version, host: host.name, store }, works ? 200 : 503);
  });
  app.get("/openapi.json", (c) => c.json(openApiDocument(version)));
  app.notFound(() => errorResponse(notFound("There is no such route. See /openapi.json.")));
  app.onError(async (error, c) => {
    await drainBody(c);
    return errorResponse(error);
  });
  return { app, replica, recorder };
}
