/** Everything that one queue still has to send, in a form that another thread can post. */
export interface Delivery {
  url: string;
  headers: Record<string, string>;
  /** OTLP request bodies, the most valuable first. Each is encoded when it is asked for. */
  bodies: Iterable<Uint8Array>;
  onFailure(): void;
}

/** Error codes of a connection that was cut. The server is probably up, so the request is sent once more. */
export const RESET_CODES: readonly string[] = ['ECONNRESET', 'EPIPE'];

/**
 * The sending thread's program. It is text because a bundler would leave a separate file behind, and would add calls
 * to its own helpers to a function. `state[0]` becomes 1 at the end, and `state[n + 1]` once delivery n is stored.
 */
const SENDER = `
const { deliveries, resetCodes, state } = require('node:worker_threads').workerData;

const post = ({ url, headers }, body) => new Promise((resolve, reject) => {
  const transport = require(url.startsWith('https:') ? 'node:https' : 'node:http');
  const options = { method: 'POST', agent: false, headers: { ...headers, 'content-length': body.byteLength } };
  transport.request(url, options, (response) => {
    response.on('error', () => {}).resume();
    if (response.statusCode < 300) resolve();
    else reject(new Error('refused'));
  }).on('error', reject).end(body);
});

async function deliver(delivery, index) {
  for (const body of delivery.bodies) {
    await post(delivery, body).catch((error) => {
      if (!resetCodes.includes(error.code)) throw error;
      return post(delivery, body);
    });
  }
  Atomics.store(state, index + 1, 1);
}

Promise.allSettled(deliveries.map(deliver)).then(() => {
  Atomics.store(state, 0, 1);
  Atomics.notify(state, 0);
});
`;

/**
 * Posts the deliveries from a worker thread, and blocks this thread until they are done or `deadline` has come.
 * It is for a process that is ending, whose event loop will not run again. A child process would not do: in a compiled
 * app or Electron, `process.execPath` starts the app itself.
 */
export function sendBlocking(deliveries: readonly Delivery[], deadline: number): void {
  if (deliveries.length === 0) return;
  const stored = deadline > performance.now() ? runSender(deliveries, deadline) : [];
  for (const [index, delivery] of deliveries.entries()) if (!stored[index]) delivery.onFailure();
}

function runSender(deliveries: readonly Delivery[], deadline: number): boolean[] {
  // Encoding a full queue could take all the time there is, and leave none to send the first batch.
  const encodeUntil = performance.now() + (deadline - performance.now()) / 3;
  const encoded = deliveries.map((delivery) => encode(delivery, encodeUntil));
  const state = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT * (deliveries.length + 1)));
  // Not imported, because bundlers take the first argument of an imported Worker for a file to include.
  const threads = process.getBuiltinModule('node:worker_threads');
  const worker = new threads.Worker(SENDER, {
    eval: true,
    workerData: { deliveries: encoded, resetCodes: RESET_CODES, state },
    // The app's --import and --require must not run again in this thread.
    execArgv: [],
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => name !== 'NODE_OPTIONS')),
  });
  worker.on('error', () => {}).unref();
  Atomics.wait(state, 0, 0, Math.max(0, deadline - performance.now()));
  void worker.terminate();
  return encoded.map(({ isWhole }, index) => isWhole && Atomics.load(state, index + 1) === 1);
}

function encode({ url, headers, bodies }: Delivery, until: number) {
  const encoded = { url, headers, bodies: [] as Uint8Array[], isWhole: true };
  for (const body of bodies) {
    if (encoded.bodies.length > 0 && performance.now() > until) return { ...encoded, isWhole: false };
    encoded.bodies.push(body);
  }
  return encoded;
}
