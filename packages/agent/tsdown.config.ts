import { defineConfig } from 'tsdown';
import { leanBuiltins, licences, smithyModules } from '../../scripts/lib/bundling.ts';

// The devDependencies are bundled: loading their hundreds of files one by one would be most of an app's wait for register().
export default defineConfig({
  entry: ['src/index.ts', 'src/register.ts'],
  target: 'node22',
  fixedExtension: false,
  tsconfig: '../../tsconfig.json',
  dts: true,
  // Copies of OpenTelemetry's API share their state through a global. Only its types must be the app's own.
  deps: { alwaysBundle: ['@opentelemetry/api'], dts: { neverBundle: ['@opentelemetry/api'] } },
  // One character outside ASCII doubles the size of the source in memory. Names and lines stay, for stack traces.
  minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
  // Smithy calls this at import for a function that we do not use, and it would load Web Crypto.
  treeshake: { manualPureFunctions: ['bindV4'] },
  outputOptions: { comments: { jsdoc: false } },
  plugins: [smithyModules, leanBuiltins, licences],
});
