import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

interface Notification {
  event: string;
  incident: { title: string };
  url: string;
}

/** Stands in for a team's webhook, and prints what it gets. */
export async function startPager(): Promise<string> {
  const server = createServer(async (request, response) => {
    const { event, incident, url } = (await json(request).catch(() => ({}))) as Partial<Notification>;
    if (incident) console.log(`${new Date().toLocaleTimeString('en-GB')}  Alert ${event}: ${incident.title}  ${url}`);
    response.end();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
