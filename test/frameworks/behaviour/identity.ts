import { describe, expect, test } from "vitest";
import { items, newUser } from "./driver";

export function identityCases({ call, statuses, left, lastAsked }, { seesSocket = true }) {
  describe("identity", () => {
    test("a refused user spares the workspace", async () => {
      const workspace = newUser();
      await statuses(20, "team", { user: newUser(), workspace });
      expect(await left("team", workspace)).toBe(8);
    });

    test("a workspace shares its member's tier, unless it has its own", async () => {
      const policy = async (who) =>
        items(await call("team", { user: newUser(), ...who }), "ratelimit-policy");
      expect(await policy({ tier: "pro", workspace: 7 })).toMatchObject({
        team: { q: 100 },
        api: { q: 5 },
      });
      expect(await policy({ tier: "free", workspace: { id: 7, tier: "pro" } })).toMatchObject({
        team: { q: 100 },
        api: { q: 2 },
      });
    });

    test("a tier's pool shows only when it refuses", async () => {
      const tier = newUser();
      expect(
        Object.keys(items(await call("tiers", { user: newUser(), tier }), "ratelimit")),
      ).toEqual(["api"]);
      expect(items(await call("tiers", { user: newUser(), tier }), "ratelimit")).toEqual({
        api: { r: 2, t: 58 },
        tiers: { r: 0, t: 58 },
      });
    });

    const nobody = seesSocket ? "ip:127.0.0.1" : "anonymous";
    test.each([
      ["team", { user: 0 }, ["0", "user:0"]],
      ["team", { user: "", workspace: { id: null } }, [nobody, nobody]],
      ["team", { user: "ip:127.0.0.1", workspace: "user:7" }, ["id:ip:127.0.0.1", "id:user:7"]],
      ["tiers", { user: "anonymous" }, ["id:anonymous", "tier:default"]],
      ["byKey", { user: "keyless" }, ["user:keyless"]],
    ])("on %s, %j is counted as %j", async (route, who, identifiers) => {
      await call(route, who, {
        headers: { "x-forwarded-for": "203.0.113.9", "x-real-ip": "203.0.113.9" },
      });
      expect(await lastAsked()).toEqual(identifiers.map((identifier) => `limit ${identifier}`));
    });

    test("an identifier over 256 characters gets 400", async () => {
      expect(
        await statuses(2, "byKey", {}, (index) => ({
          headers: { "x-key": "k".repeat(256 + index) },
        })),
      ).toEqual([200, 400]);
    });

    test("behind one proxy, the left end of X-Forwarded-For makes no difference", async () => {
      const spoof = (index) => ({
        headers: { "x-forwarded-for": `198.51.100.${index}, 203.0.113.1` },
      });
      expect(await statuses(3, "oneProxy", {}, spoof)).toEqual([200, 200, 429]);
    });

    test.each([
      ["oneProxy", "203.0.113.2:4711", "203.0.113.2"],
      ["oneProxy", "::ffff:203.0.113.3", "203.0.113.3"],
      ["oneProxy", "[2001:DB8:1:2ff:3::4]:443", "2001:db8:1:200::/56"],
      ["knownProxies", "198.51.100.1, 203.0.113.4, 10.1.2.3, 10.0.0.1", "203.0.113.4"],
    ])("on %s, %s is %s", async (route, forwarded, address) => {
      await call(route, {}, { headers: { "x-forwarded-for": forwarded } });
      expect(await lastAsked()).toEqual([`limit ip:${address}`]);
    });
  });
}
