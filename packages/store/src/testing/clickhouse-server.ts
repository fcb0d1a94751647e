import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

const PASSWORD = 'p@ss word';

/** Read from the manual, so that the tests run with exactly what it asks for, on any database named `faultscope…`. */
const MANUAL = readFileSync(new URL('../../../../docs/operating.md', import.meta.url), 'utf8');
const grantsLike = (pattern) => MANUAL.match(pattern).map((grant) => grant.replace('faultscope.*', 'faultscope*.*'));
const LEAST_GRANTS = grantsLike(/^GRANT .* ON faultscope\.\*/gm);

const USERS = {
  least: { profile: 'default', grants: LEAST_GRANTS },
  capped: { profile: 'capped', grants: LEAST_GRANTS },
  watchful: { profile: 'default', grants: [...LEAST_GRANTS, ...grantsLike(/^GRANT .* ON system\.\w+/gm)] },
  owner: { profile: 'default', grants: ['GRANT ALL ON *.*'] },
};

const aUser = ([name, { profile, grants }]) => `<${name}>
  <password>${name === 'default' ? '' : PASSWORD}</password><networks><ip>127.0.0.1</ip></networks>
  <profile>${profile}</profile><grants>${grants.map((grant) => `<query>${grant}</query>`).join('')}</grants>
</${name}>`;

// The engine itself runs as `default`, which must have no password.
const USERS_XML = `<clickhouse>
  <profiles>
    <default/>
    <capped>
      <max_execution_time>3</max_execution_time><max_memory_usage>500000000</max_memory_usage>
      <constraints>
        <max_execution_time><max>3</max></max_execution_time><max_memory_usage><readonly/></max_memory_usage>
        <compile_expressions><readonly/></compile_expressions>
      </constraints>
    </capped>
  </profiles>
  <users>${Object.entries({ ...USERS, default: USERS.owner })
    .map(aUser)
    .join('')}</users>
</clickhouse>`;

const configIn = (folder, diskFull) => `<clickhouse>
  <storage_configuration><disks><default>
    <keep_free_space_bytes>${diskFull ? 2 ** 50 : 0}</keep_free_space_bytes>
  </default></disks></storage_configuration>
  <users_config>${join(folder, 'users.xml')}</users_config>
  <backups><allowed_path>${join(folder, 'backups')}</allowed_path></backups>
  <send_crash_reports><enabled>false</enabled></send_crash_reports>
  <access_control_improvements><table_engines_require_grant>false</table_engines_require_grant></access_control_improvements>
</clickhouse>`;

async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/**
 * A real ClickHouse server on loopback, with users and grants. It has no Keeper, and so no replicated tables.
 * It keeps its data where the embedded engine would, so it can start on a migrated folder.
 */
export async function startClickHouse(folder) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'users.xml'), USERS_XML);
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const flags = [`--path=${join(folder, 'clickhouse')}`, `--config-file=${join(folder, 'config.xml')}`];
  let [child, exited] = [];

  const server = {
    /** For `--clickhouse-url`. */
    url: (database, user = 'least') => `http://${user}:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}/${database}`,
    /** What an administrator does before Faultscope first starts. Returns the URL for it. */
    async createDatabase(database, user) {
      const response = await fetch(origin, { method: 'POST', body: `CREATE DATABASE ${database}` });
      if (!response.ok) throw new Error(await response.text());
      return server.url(database, user);
    },
    async start({ diskFull = false } = {}) {
      writeFileSync(join(folder, 'config.xml'), configIn(folder, diskFull));
      const script = join(import.meta.dirname, 'clickhouse-process.ts');
      child = spawn(process.execPath, [script, ...flags, '--listen_host=127.0.0.1', `--http_port=${port}`], {
        stdio: ['pipe', 'ignore', 'inherit'],
      });
      exited = once(child, 'exit');
      for (let tries = 0; tries < 1200 && child.exitCode === null; tries++) {
        if (await fetch(`${origin}/ping`).catch(() => false)) return server;
        await delay(50);
      }
      throw new Error('ClickHouse did not start');
    },
    async stop() {
      child.kill('SIGKILL');
      await exited;
    },
  };
  return server.start();
}
