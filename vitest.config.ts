import { defineConfig } from 'vitest/config';

/** The store's tests again, over HTTP: on a ClickHouse server that they start, with the least grants, or on one of yours. */
const storeTestsOn = (where) => ({
  extends: true,
  test: {
    name: `store-${where}`,
    include: ['packages/store/src/**/*.test.ts'],
    // It starts a server of its own, wherever it runs.
    exclude: ['packages/store/src/engine.test.ts'],
    env: { FAULTSCOPE_TEST_STORE: where },
  },
});

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: 'unit', include: ['{packages,apps}/*/src/**/*.test.ts'] } },
      storeTestsOn('http'),
      ...(process.env.FAULTSCOPE_TEST_CLICKHOUSE_URL ? [storeTestsOn('server')] : []),
      { extends: true, test: { name: 'e2e', include: ['e2e/*.test.ts'], sequence: { groupOrder: 1 } } },
    ],
    // Embedded ClickHouse and the agent each belong to a whole process.
    pool: 'forks',
    maxWorkers: 2,
    maxConcurrency: 12,
    testTimeout: 60_000,
    hookTimeout: 90_000,
    execArgv: ['--expose-gc'],
  },
});
