import { defineConfig } from 'tsdown';

export default defineConfig({
  entry: ['src/index.ts', 'src/cli.ts'],
  target: 'node22',
  fixedExtension: false,
  tsconfig: '../../tsconfig.json',
  dts: true,
});
