import { Simulator } from '@faultscope/simulator';
import { TracerProvider } from '@opentelemetry/sdk-trace';
import { afterAll, test as base, beforeAll } from 'vitest';
import { register, withOperation } from '../index.ts';

const simulator = async ({ task: _task }, use) => {
  const started = await Simulator.start();
  await use(started);
  await started.close();
};

/** Each test has providers of its own, and so its own budgets and circuits: tests can share an agent and run together. */
export const it = base.extend({ sim: simulator, other: simulator, third: simulator });

/** Starts an agent whose spans are kept in memory. */
export function startAgent(options = {}) {
  const spans = [];
  const collector = { onStart() {}, onEnd: (span) => spans.push(span), async forceFlush() {}, async shutdown() {} };
  const agent = register({ tracerProvider: new TracerProvider({ spanProcessors: [collector] }), ...options });
  const spansOf = (sim) =>
    spans.filter(({ attributes }) => sim.url === `http://${attributes['server.address']}:${attributes['server.port']}`);
  return { agent, spans, spansOf };
}

export function useAgent(options = {}) {
  const started = {};
  beforeAll(() => void Object.assign(started, startAgent(options)));
  afterAll(() => started.agent.shutdown());
  return started;
}

export const QUICK = { defaults: { retry: { baseDelayMs: 5 } } };

/** Runs `run` under a policy, and returns what the app got together with the finished reports. */
export function observe(policy, run) {
  return withOperation(policy, async (operation) => {
    const result = await run(operation).then(
      (value) => ({ value }),
      (error) => ({ error }),
    );
    const reports = await Promise.all(operation.calls.map((call) => call.done));
    return { ...result, reports, report: reports.at(-1) };
  });
}

export const CHAT_BODY = { model: 'm', messages: [{ role: 'user', content: 'Hello' }] };

export function post(url, body = CHAT_BODY, init = {}) {
  return fetch(url, {
    method: 'POST',
    body: JSON.stringify(body),
    ...init,
    headers: { authorization: 'Bearer test-key', ...init.headers },
  });
}

export const postChat = (sim, body = {}, init = {}) =>
  post(`${sim.url}/v1/chat/completions`, { ...CHAT_BODY, ...body }, init);
