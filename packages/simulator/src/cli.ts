#!/usr/bin/env node
import manifest from '../package.json' with { type: 'json' };
import { simulatorCommand } from './command/command.ts';

try {
  await simulatorCommand('faultscope-simulator').version(manifest.version).parseAsync();
} catch (error) {
  console.error(`faultscope-simulator: ${(error as Error).message}`);
  process.exitCode = 1;
}
