// Runs ClickHouse's own HTTP server, which is inside the embedded engine's library. Arguments are passed on to it.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { DataType, load, open } from 'ffi-rs';

const fromChdb = createRequire(import.meta.resolve('chdb'));
const platform = `${process.platform}-${process.arch}${process.platform === 'linux' ? '-gnu' : ''}`;
open({ library: 'chdb', path: join(dirname(fromChdb.resolve(`@chdb/lib-${platform}`)), 'libchdb.so') });

// The endless query keeps the server alive, so the call returns only if it fails.
const FOREVER = 'SELECT sleep(1) FROM system.numbers SETTINGS max_block_size = 1 FORMAT Null';
const args = ['clickhouse', ...process.argv.slice(2), `--query=SYSTEM START LISTEN HTTP; ${FOREVER}`];
const call = (funcName, retType, paramsType, paramsValue, runInNewThread = false) =>
  load({ library: 'chdb', funcName, retType, paramsType, paramsValue, runInNewThread });

// Standard input closes when the parent ends, however it ends.
process.stdin.resume().on('close', () => process.kill(process.pid, 'SIGKILL'));
const result = await call(
  'chdb_query_cmdline',
  DataType.External,
  [DataType.I32, DataType.StringArray],
  [args.length, args],
  true,
);
console.error(call('chdb_result_error', DataType.String, [DataType.External], [result]));
process.exit(1);
