export type { Mode } from "../catalog/model";
export { API_KEY_FORMAT, adminTokenProblem, newAdminToken, newApiKey } from "../secrets";
export { WORKER_SETTINGS } from "../worker-settings";
export type { ActionInput, ActionName, ActionOutput } from "./actions";
export { type AdminClient, AdminError, adminClient } from "./client";
export type { Feed, FeedEvent } from "./schemas";
