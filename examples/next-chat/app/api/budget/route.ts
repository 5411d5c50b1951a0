import { tokensLeft } from "@lymit/middleware-next";
import { chatLimits } from "../../../lib/limits";

export const GET = tokensLeft(chatLimits);
