import { defineConfig } from 'tsdown';
import { licences, smithyModules } from '../../scripts/lib/bundling.ts';

// The devDependencies are bundled: loading their hundreds of files one by one would be most of an app's wait for register().
export default defineConfig({
  entry: ['src/index.ts', 'src/register.ts'],
  target: 'node22',
  fixedExtension: false,
  tsconfig: '../../tsconfig.json',
  dts: true,
  plugins: [smithyModules, licences],
});
