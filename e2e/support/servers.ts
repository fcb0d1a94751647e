import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { aCallSpan } from '../../packages/server/src/testing/otlp.ts';
import { useFolder } from '../../packages/store/src/testing/stores.ts';
import { CLI, run, serve } from './processes.ts';

/** The `faultscope` command in a folder of its own. A server that `serveForTest` starts stops with its test. */
export function useCommand() {
  const folder = useFolder();
  return {
    folder,
    faultscope: (...args) => run(process.execPath, [CLI, ...args], { cwd: folder }),
    async serveForTest(dataDir, flags, options) {
      const server = await serve(join(folder, dataDir), flags, options);
      onTestFinished(() => server.stop());
      return server;
    },
  };
}

export const failsWith = (message) => ({ code: 1, stderr: expect.stringMatching(message) });

export const quotaFailures = (account = 'default') =>
  Array.from({ length: 3 }, () => aCallSpan({ 'llm.error_category': 'quota_exceeded', 'llm.account': account }));
