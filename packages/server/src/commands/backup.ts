import { backUpStore, restoreStore } from '@faultscope/store/open';
import { Command } from 'commander';
import { type StorageFlags, storeOptions, withStorageFlags } from './options.ts';

const FILE_HELP =
  "a .tar file; with --clickhouse-url, a name in that server's backup folder; on a cluster, a folder's name";

export const backupCommand: Command = withStorageFlags(
  new Command('backup').description('write all stored data to a new file').argument('<file>', FILE_HELP),
).action(async (file: string, flags: StorageFlags) => {
  await backUpStore(storeOptions(flags), file);
  console.log(`Backed up to ${file}`);
});

export const restoreCommand: Command = withStorageFlags(
  new Command('restore')
    .description('read a backup into an empty data folder or database')
    .argument('<file>', FILE_HELP),
).action(async (file: string, flags: StorageFlags) => {
  await restoreStore(storeOptions(flags), file);
  console.log(`Restored from ${file}`);
});
