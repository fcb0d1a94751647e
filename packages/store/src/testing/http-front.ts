import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import chdb from 'chdb';

const CREDENTIALS = 'tester:p@ss word';

/**
 * ClickHouse's HTTP interface over the embedded engine, to exercise the client's real transport.
 * It stands in for neither a server's access control nor its replication.
 */
export async function startHttpFront(folder) {
  const config = join(folder, 'front.xml');
  writeFileSync(config, `<clickhouse><backups><allowed_path>${folder}</allowed_path></backups></clickhouse>`);
  const session = new chdb.Session(join(folder, 'front'), { connectionArgs: [`--config-file=${config}`] });
  const front = { down: false };
  let line = Promise.resolve();

  async function answer(request, response) {
    const sql = await text(request);
    if (front.down) return void response.destroy();
    if (request.headers.authorization !== `Basic ${btoa(CREDENTIALS)}`)
      return void response
        .writeHead(403)
        .end('Code: 516. DB::Exception: Authentication failed. (AUTHENTICATION_FAILED)');
    const { searchParams } = new URL(request.url, 'http://front');
    line = line
      .then(() => session.queryAsync(sql, { format: searchParams.get('default_format') ?? undefined }))
      .then(
        (result) => response.end(result.text()),
        (error) => response.writeHead(500).end(error.message.slice(error.message.indexOf('Code:'))),
      );
  }

  const server = createServer((request, response) => answer(request, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(front, {
    url: `http://${CREDENTIALS.split(':').map(encodeURIComponent).join(':')}@127.0.0.1:${server.address().port}`,
    async close() {
      server.close().closeAllConnections();
      await line;
      session.close();
    },
  });
}
