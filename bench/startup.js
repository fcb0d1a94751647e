// From before the import until started, each time in a new process.
import { execFileSync } from 'node:child_process';
import { interleave, median, printTable } from './lib/measure.js';
import { AGENT } from './lib/processes.js';

const SDK_NODE = `new (await import('@opentelemetry/sdk-node')).NodeSDK().start()`;
const VARIANTS = {
  'sdk-node': SDK_NODE,
  'sdk-node again (control)': SDK_NODE,
  'register()': `(await import('${AGENT}')).register()`,
};

const samples = await interleave(VARIANTS, { rounds: 15, warmUp: 1 }, (start) => {
  const source = `const before = performance.now(); ${start}; console.log(performance.now() - before); process.exit();`;
  return Number(
    execFileSync(process.execPath, ['--input-type=module', '--eval', source], { cwd: import.meta.dirname }),
  );
});
printTable(
  'Start-up',
  Object.entries(samples).map(([Variant, ms]) => ({
    Variant,
    ms: Math.round(median(ms)),
    '÷ sdk-node': (median(ms) / median(samples['sdk-node'])).toFixed(2),
  })),
);
