const LEAST_MAJOR = 22;

/** Why the agent cannot run here, if it cannot. Bun and Deno give the version of Node that they match. */
export const unsupportedNode: string | undefined =
  Number.parseInt(process.versions.node, 10) < LEAST_MAJOR
    ? `The agent needs Node 22.19 or later, and this is ${process.versions.node}. It is switched off, and calls are not affected.`
    : undefined;
