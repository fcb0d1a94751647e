import { homedir } from 'node:os';
import { join } from 'node:path';
import type { StoreOptions } from '@faultscope/store/open';
import { type Command, InvalidArgumentError, Option } from 'commander';

export interface StorageFlags {
  dataDir: string;
  clickhouseUrl?: string;
  clickhouseCluster?: string;
}

/** Each flag is also a FAULTSCOPE_* variable. */
export function flag(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`FAULTSCOPE_${option.name().replaceAll('-', '_').toUpperCase()}`);
}

export function wholeNumber(min: number, max: number): (value: string) => number {
  return (value) => {
    if (!/^\s*\d+\s*$/.test(value) || Number(value) < min || Number(value) > max)
      throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
    return Number(value);
  };
}

export function withStorageFlags(command: Command): Command {
  return command
    .addOption(
      flag('--data-dir <dir>', 'where embedded ClickHouse keeps its data').default(
        join(homedir(), '.faultscope'),
        '~/.faultscope',
      ),
    )
    .addOption(flag('--clickhouse-url <url>', 'use a ClickHouse server: http://user:password@host:8123/database'))
    .addOption(flag('--clickhouse-cluster <name>', 'create replicated tables on this cluster'));
}

export function storeOptions({ dataDir, clickhouseUrl, clickhouseCluster }: StorageFlags): StoreOptions {
  return { dataDir, url: clickhouseUrl, cluster: clickhouseCluster };
}

/** Resolves on Ctrl-C or SIGTERM. Later signals are ignored, as stopping has a time limit of its own. */
export function untilStopped(): Promise<unknown> {
  return new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
}
