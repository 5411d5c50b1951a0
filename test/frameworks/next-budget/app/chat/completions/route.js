import { withLymit } from "@lymit/middleware-next";
import { budgetOptions, complete } from "../../../budget-app.js";

export const POST = withLymit(
  async (request, { lymit }) => complete(await request.json(), lymit.fetch),
  budgetOptions(([request], name) => request.headers.get(name)),
);
