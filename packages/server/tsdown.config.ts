import { defineConfig } from 'tsdown';

export default defineConfig({
  entry: ['src/cli.ts'],
  target: 'node22',
  fixedExtension: false,
  dts: false,
  deps: { alwaysBundle: [/^@faultscope\//] },
});
