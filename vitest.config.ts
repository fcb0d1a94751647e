import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,apps}/*/src/**/*.test.ts', 'e2e/*.test.ts'],
    // Embedded ClickHouse and the agent each belong to a whole process.
    pool: 'forks',
    maxWorkers: 2,
    maxConcurrency: 12,
    testTimeout: 60_000,
    hookTimeout: 90_000,
    execArgv: ['--expose-gc'],
  },
});
