/** The built pages, scripts and styles, by their path. The server bundles them. */
export const files: Record<string, string>;
