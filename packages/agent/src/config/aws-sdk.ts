import { createRequire } from 'node:module';
import { resolve } from 'node:path';

export const AWS_SDK = '@aws-sdk/client-bedrock-runtime';

/** What loads the app's copy of the AWS SDK, if it has one. The SDK is too large to install or load for every app. */
export function findAwsSdk(): (() => unknown) | undefined {
  for (const from of [process.argv[1] && resolve(process.argv[1]), resolve('app.js'), import.meta.url]) {
    try {
      const require = createRequire(from || import.meta.url);
      const path = require.resolve(AWS_SDK);
      return () => require(path);
    } catch {
      // It is not installed there.
    }
  }
  return undefined;
}
