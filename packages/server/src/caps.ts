/** What a server refuses with a 4xx. The batch and call sizes are the SDK's. */
export const CAPS = {
  bodyBytes: 4 * 1024 * 1024,
  namespacesPerProject: 1000,
  overrides: 100_000,
  projects: 1000,
  keys: 10_000,
  plans: 100,
} as const;
