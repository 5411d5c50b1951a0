import { parseList } from "structured-headers";

let users = 0;
export const newUser = () => `user${++users}`;

export function items(response, field) {
  return Object.fromEntries(
    parseList(response.headers.get(field) ?? "").map(([name, parameters]) => [
      name,
      Object.fromEntries(parameters),
    ]),
  );
}

/** Ways to call the running app, and to see what it has seen. */
export function driverFor(urlOf, model) {
  function call(route, who, { headers, body, ...init } = {}) {
    return fetch(`${urlOf()}/${route}`, {
      method: body === undefined ? "GET" : "POST",
      body: body?.constructor === Object ? JSON.stringify(body) : body,
      headers: { "x-who": JSON.stringify(who), "x-upstream": model.baseURL, ...headers },
      redirect: "manual",
      ...init,
    });
  }
  async function statuses(count, route, who, options = () => ({})) {
    const found = [];
    for (let index = 0; index < count; index++) {
      const response = await call(route, who, options(index));
      await response.arrayBuffer();
      found.push(response.status);
    }
    return found;
  }
  const inspect = async (query) =>
    (await fetch(`${urlOf()}/inspect?${new URLSearchParams(query)}`)).json();
  const left = async (namespace, identifier) =>
    (await inspect({ namespace, identifier })).remaining;
  const lastAsked = async () => (await inspect({})).batches.at(-1);

  return { model, call, statuses, inspect, left, lastAsked };
}
