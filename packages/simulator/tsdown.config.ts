import { defineConfig } from 'tsdown';
import { licences, smithyModules } from '../../scripts/lib/bundling.ts';

export default defineConfig({
  entry: ['src/index.ts', 'src/cli.ts'],
  target: 'node22',
  fixedExtension: false,
  tsconfig: '../../tsconfig.json',
  dts: true,
  plugins: [smithyModules, licences],
});
