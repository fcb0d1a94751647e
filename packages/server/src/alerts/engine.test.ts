import { loadRecords, queryIncidentDetail, queryIncidents } from '@faultscope/store';
import { pino } from 'pino';
import { Webhook } from 'standardwebhooks';
import { beforeEach, describe, expect, it } from 'vitest';
import { aCall, aKeyMove, aRerouted } from '../../../store/src/testing/calls.ts';
import { useStore } from '../../../store/src/testing/stores.ts';
import { BUILT_IN_RULES } from '../config/built-in-rules.ts';
import { parseConfig } from '../config/load-config.ts';
import { startReceiver } from '../testing/receiver.ts';
import { AlertEngine } from './engine.ts';

const MINUTE = 60_000;
const SECRET = `whsec_${Buffer.from('a secret of twenty-four b').toString('base64')}`;
const store = useStore();
let [now, receiver, logged] = [0, {}, []];

beforeEach(async () => {
  [now, receiver, logged] = [Date.now() - 120 * MINUTE, await startReceiver(), []];
  return receiver.close;
});

/** A new engine, as after a restart. */
function engineWith(
  rules = '{}',
  channel = `{ type: webhook, url: "${receiver.url}/private-path", secret: "${SECRET}" }`,
) {
  const config = parseConfig(`channels: { oncall: ${channel} }\nrules: ${rules}`, 'test.yaml', {});
  const engine = new AlertEngine({
    db: store.control,
    config,
    log: pino({}, { write: (line) => logged.push(line) }),
    baseUrl: () => 'http://faultscope',
    clock: () => now,
  });
  engine.after = async (ms) => {
    now += ms;
    await engine.runRound();
    await engine.settle();
  };
  return engine;
}

const add = (count, make, agoMs = 0) =>
  store.add(
    ...Array.from({ length: count }, (_, index) => ({
      ...make(index),
      endMs: now - (typeof agoMs === 'function' ? agoMs(index) : agoMs),
    })),
  );
const quota = (fields) => () => aRerouted('quota_exceeded', fields);
const failing = (error_category, fields) => () => aCall({ error_category, ...fields });
const incidents = () => queryIncidents(store.reader, { from: 0, to: Date.now() + 1e9 });
const events = () => receiver.received.map(({ body }) => `${body.event} ${body.incident.rule}`);

describe('quota_spike', () => {
  it('fires on the third attempt, though fallback rescued every call, and is signed', async () => {
    const engine = engineWith();
    await add(2, quota());
    await add(200, failing('rate_limited'));
    await engine.after(1000);
    expect(events()).toEqual([]);
    await add(1, quota());
    await engine.after(1000);
    const [{ raw, headers }] = receiver.received;
    const [incident] = await incidents();
    expect(new Webhook(SECRET).verify(raw, headers)).toEqual({
      event: 'opened',
      incident,
      url: `http://faultscope/incidents/${incident.id}`,
    });
    expect(incident).toMatchObject({
      rule: 'quota_spike',
      state: 'open',
      provider: 'openai',
      error_category: 'quota_exceeded',
      baseline: 0,
    });
  });

  it('is one incident through a long outage and restarts, and resolves on recovery', async () => {
    for (let hour = 0; hour < 26; hour += 2) {
      await add(hour === 8 ? 1 : 40, quota());
      await engineWith().after(MINUTE);
      now += 119 * MINUTE;
    }
    expect(events()).toEqual(['opened quota_spike']);
    await add(1, () => aCall());
    await engineWith().after(1000);
    expect([events().at(-1), (await incidents())[0].resolution]).toEqual(['resolved quota_spike', 'recovered']);

    await add(3, quota());
    await engineWith().after(1000);
    expect(await incidents()).toMatchObject([{ state: 'open', baseline: 0 }, { state: 'resolved' }]);
  });

  it('does not claim recovery when traffic to the failing model stops', async () => {
    const engine = engineWith();
    await add(3, quota());
    await engine.after(1000);
    await add(5, () => aCall({ model: 'another' }));
    await engine.after(6 * MINUTE);
    expect(receiver.received[1].body.incident).toMatchObject({ state: 'resolved', resolution: 'traffic_stopped' });
  });

  it('needs three times the baseline', async () => {
    const engine = engineWith();
    await add(576, failing('quota_exceeded'), (index) => 5 * MINUTE + index * 150_000);
    await add(5, failing('quota_exceeded'));
    await engine.after(1000);
    expect(events()).toEqual([]);
    await add(1, failing('quota_exceeded'));
    await engine.after(1000);
    expect((await incidents())[0].baseline).toBeCloseTo(2, 1);
  });

  it("keeps accounts apart, and does not page for a customer's key", async () => {
    await add(9, (index) => quota({ account: ['a', 'b', 'c'][index % 3], byok: index % 3 === 2 })());
    await engineWith().after(1000);
    expect([(await incidents()).length, receiver.received.map(({ body }) => body.incident.account).sort()]).toEqual([
      3,
      ['a', 'b'],
    ]);
  });
});

describe('a pool of keys', () => {
  it.each([
    ['quota_exceeded', 'quota_spike', 'Quota exhausted at openai, key 2'],
    ['auth_error', 'auth_errors', 'Credentials refused at openai, key 2'],
  ])('keeps %s open until that key answers, though the others serve every call', async (category, rule, title) => {
    await add(3, (index) => aKeyMove(category, { skipped: index > 0 }));
    await engineWith().after(1000);
    expect(receiver.received[0].body.incident).toMatchObject({
      title,
      key: 2,
      summary: expect.stringContaining('on key 2'),
    });
    for (let round = 0; round < 4; round++) {
      await add(20, (index) => (index === 0 ? aKeyMove(category, { skipped: true }) : aCall({ key: 3 })));
      await engineWith().after(4 * MINUTE);
    }
    expect(events()).toEqual([`opened ${rule}`]);
    await add(1, () => aCall({ key: 2 }));
    await engineWith().after(2 * MINUTE);
    const [{ resolution, timeline }] = await incidents();
    expect([resolution, timeline.at(-1).note]).toEqual(['recovered', 'Recovered: key 2 is answering again.']);
  });

  it('does not take answers on other keys for recovery', async () => {
    await add(3, () => aKeyMove('quota_exceeded'));
    await engineWith().after(1000);
    await add(5, () => aCall({ key: 1 }));
    await engineWith().after(6 * MINUTE);
    const [{ resolution, timeline }] = await incidents();
    expect([resolution, timeline.at(-1).note]).toEqual(['traffic_stopped', expect.stringContaining('big on key 2')]);
  });

  it('opens an incident for each key at fault, and one for a failure that is no fault of a key', async () => {
    await add(6, (index) => aKeyMove('quota_exceeded', { key: 2 + (index % 2) }));
    await add(3, (index) => aCall({ error_category: 'model_not_found', key: 1 + index }));
    await engineWith().after(1000);
    expect((await incidents()).map(({ title }) => title).sort()).toEqual([
      'Model not found at openai',
      'Quota exhausted at openai, key 2',
      'Quota exhausted at openai, key 3',
    ]);
  });

  it('still warns of fallbacks while a key is spent', async () => {
    await add(3, () => aKeyMove('quota_exceeded'));
    await add(10, () => aRerouted('rate_limited'));
    await engineWith().after(1000);
    expect(events().sort()).toEqual(['opened fallback_share', 'opened quota_spike']);
  });

  it('hides neither an outage nor a brown-out while a key is passed over', async () => {
    await add(50, () => aCall({ first_content_ms: 500 }), 60 * MINUTE);
    await add(30, () => aKeyMove('quota_exceeded', { skipped: true, first_content_ms: 4000 }));
    await add(10, failing('provider_unavailable'));
    await engineWith().after(1000);
    expect(events().sort()).toEqual(['opened brown_out', 'opened failure_rate', 'opened quota_spike']);
  });
});

describe('the other rules', () => {
  it.each([
    ['auth_errors', 3, failing('auth_error')],
    ['billing_errors', 1, failing('billing_error')],
    ['model_retired', 3, failing('model_not_found')],
    ['failure_rate', 10, () => aRerouted('model_overloaded')],
    ['fallback_share', 10, () => aRerouted('rate_limited')],
    ['brown_out', 20, () => aCall({ first_content_ms: 4000 })],
  ])('%s opens at %i, alone, and resolves', async (rule, count, make) => {
    const engine = engineWith();
    await add(50, () => aCall({ first_content_ms: 500 }), 60 * MINUTE);
    await add(count - 1, make);
    await engine.after(1000);
    expect(events()).toEqual([]);
    await add(1, make);
    await engine.after(1000);
    now += 6 * MINUTE;
    await add(5, () => aCall({ first_content_ms: 500 }));
    await engine.after(1000);
    expect([...events(), (await incidents())[0].resolution]).toEqual([
      `opened ${rule}`,
      `resolved ${rule}`,
      'recovered',
    ]);
  });

  it.each([
    ['thin', 1, 1],
    ['itself an outage', 30, 0],
  ])('pages for an outage when the baseline is %s', async (_, failed, ok) => {
    await add(failed + ok, (index) => aCall({ error_category: index < failed ? 'timeout' : 'none' }), 60 * MINUTE);
    await add(100, (index) => aCall({ error_category: index < 95 ? 'provider_unavailable' : 'none' }));
    await engineWith().after(1000);
    expect(events()).toEqual(['opened failure_rate']);
  });

  it.each([
    ['{}', failing('provider_unavailable'), failing('rate_limited')],
    ['{}', () => aRerouted('rate_limited'), failing('rate_limited')],
    ['{ mine: { filters: { operation: checkout } } }', failing('unknown', { operation: 'checkout' }), () => aCall()],
  ])('claims no recovery until the calls that failed succeed (%#)', async (rules, before, after) => {
    await add(12, before);
    await engineWith(rules).after(1000);
    now += 6 * MINUTE;
    await add(5, after);
    await engineWith(rules).after(1000);
    expect(await incidents()).toMatchObject([{ resolution: 'traffic_stopped' }]);
  });

  it("does not blame the fallback for the time that the first target's failure took", async () => {
    await add(50, () => aCall({ provider: 'anthropic', first_content_ms: 300 }), 60 * MINUTE);
    await add(25, () => aRerouted('timeout', { first_content_ms: 5300 }));
    await engineWith().after(1000);
    expect(events()).toEqual(['opened failure_rate']);
  });

  it('does not blame the provider for time in the queue', async () => {
    await add(50, () => aCall({ first_content_ms: 500 }), 60 * MINUTE);
    await add(25, () => aCall({ first_content_ms: 9500, queued_ms: 9000 }));
    await engineWith().after(1000);
    expect(events()).toEqual([]);
    await add(25, () => aCall({ first_content_ms: 13_000, queued_ms: 9000 }));
    await engineWith().after(1000);
    expect(await incidents()).toMatchObject([{ rule: 'brown_out', value: 4000 }]);
  });

  it('shows on its page only the failures that the rule counted', async () => {
    await add(42, (index) => aCall({ error_category: index < 12 ? 'provider_unavailable' : 'rate_limited' }));
    await engineWith().after(1000);
    const detail = await queryIncidentDetail(store.reader, (await incidents())[0], BUILT_IN_RULES.failure_rate, now);
    expect(detail).toMatchObject({ affected: [{ calls: 12 }], messages: [{ category: 'provider_unavailable' }] });
  });

  it('notices a silent service only when switched on', async () => {
    await add(1, () => aCall());
    await engineWith().after(20 * MINUTE);
    await engineWith('{ service_silent: true }').after(1000);
    await engineWith('{ service_silent: true }').after(48 * 60 * MINUTE);
    expect(events()).toEqual(['opened service_silent']);
    await add(1, () => aCall());
    await engineWith('{ service_silent: true }').after(1000);
    expect(events().at(-1)).toBe('resolved service_silent');
  });

  it("follows a user's rule on any filter, and ends its incident if it is removed", async () => {
    await add(2, failing('content_refused', { operation: "it's" }));
    await add(9, failing('content_refused', { account: 'other' }));
    await engineWith(`{ mine: { min_count: 2, filters: { operation: "it's", outcome: Failed } } }`).after(1000);
    await engineWith().after(1000);
    expect([...events(), (await incidents())[0].resolution]).toEqual(['opened mine', 'resolved mine', 'rule_removed']);
  });
});

describe('deliveries', () => {
  it('are retried in order across a restart, logged without their address, and never repeated', async () => {
    receiver.statuses.push(500, 503);
    await add(3, quota());
    await engineWith().after(1000);
    await engineWith().after(6 * MINUTE);
    for (let round = 0; round < 4; round++) await engineWith().after(MINUTE);
    expect(receiver.received.map(({ body, status }) => `${body.event} ${status}`)).toEqual([
      'opened 500',
      'opened 503',
      'opened 200',
      'resolved 200',
    ]);
    expect(new Set(receiver.received.slice(0, 3).map(({ headers }) => headers['webhook-id'])).size).toBe(1);
    const records = JSON.stringify([logged, await loadRecords(store.control, 'delivery', { changedSince: 0 })]);
    expect(records).toContain('HTTP 503');
    expect(records).not.toMatch(/private-path|whsec/);
  });

  it('stop during a mute, also for a new incident, and start when it ends', async () => {
    const engine = engineWith();
    await add(3, quota());
    await engine.after(1000);
    await engine.request({
      action: 'mute',
      incident: (await incidents())[0].id,
      until: new Date(now + 8 * MINUTE).toISOString(),
    });
    await engine.after(6 * MINUTE);
    await add(3, quota());
    await engine.after(1000);
    expect([events().length, (await incidents()).length]).toEqual([1, 2]);
    await engine.after(3 * MINUTE);
    expect(events()).toEqual(['opened quota_spike', 'opened quota_spike']);
  });

  it('trigger, acknowledge and resolve one PagerDuty alert', async () => {
    const engine = engineWith('{}', `{ type: pagerduty, routing_key: R0UT1NG, url: "${receiver.url}" }`);
    await add(3, quota());
    await engine.after(1000);
    const [{ id }] = await incidents();
    await engine.request({ action: 'acknowledge', incident: id });
    await engine.settle();
    await engine.after(6 * MINUTE);
    const common = { routing_key: 'R0UT1NG', dedup_key: `faultscope-${id}` };
    expect(receiver.received.map(({ body }) => body)).toMatchObject([
      {
        ...common,
        event_action: 'trigger',
        payload: { summary: expect.stringContaining('Quota'), source: 'openai', severity: 'critical' },
      },
      { ...common, event_action: 'acknowledge' },
      { ...common, event_action: 'resolve' },
    ]);
  });

  it("keep a span's text as text in Slack", async () => {
    await add(3, failing('quota_exceeded', { provider: '<!channel>', service: '<@U1> & co' }));
    await engineWith('{}', `{ type: slack, url: "${receiver.url}" }`).after(1000);
    const [{ raw, body }] = receiver.received;
    expect(body.text).toContain('&lt;!channel&gt;');
    expect(raw.match(/<[^>]*>/g)).toEqual([
      expect.stringMatching(/^<http:\/\/faultscope\/incidents\/\w+\|Open in Faultscope>$/),
    ]);
  });
});
