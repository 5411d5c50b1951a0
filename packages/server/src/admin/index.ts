export {
  type ActionInput,
  type ActionName,
  type ActionOutput,
  type AdminClient,
  AdminError,
  adminClient,
  type Feed,
  type FeedEvent,
  type Mode,
  type MovedDraft,
  type MovedRecord,
  type MovedTotal,
} from "@lymit/admin-api";
export { nameKey } from "../analytics/tables";
export { WORKER_SETTINGS } from "../hosts/cloudflare/settings";
export { API_KEY_FORMAT, adminTokenProblem, newAdminToken, newApiKey } from "../secrets";
export { FORGOTTEN, FORGOTTEN_FOR, markKey, markReceipt } from "./marks";
