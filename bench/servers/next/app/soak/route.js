import { withLymit } from "@lymit/middleware-next";
import { askModel, limitsFor, memoryInUse } from "../../../../lib/soak-route.mjs";

export const GET = async () => Response.json(await memoryInUse());

export const POST = withLymit(
  async (request) => {
    const { body } = await askModel(await request.json(), request.headers.get("x-kind"));
    return new Response(body, { headers: { "content-type": "text/event-stream" } });
  },
  limitsFor((request) => request.headers.get("x-user")),
);
