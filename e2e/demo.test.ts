import { expect, it, onTestFinished } from 'vitest';
import { eventually, start } from './support/processes.ts';

it('shows live calls from every SDK, and stops cleanly on Ctrl-C', { timeout: 120_000 }, async () => {
  const demo = await start(['apps/demo/src/main.ts', '--port', '0'], {
    env: { FAULTSCOPE_CLICKHOUSE_URL: 'not for the demo' },
  });
  onTestFinished(() => demo.stop());
  await eventually(async () => {
    const { calls } = await demo.get('calls?environment=demo&outcome=ok&limit=200');
    expect(calls.map((call) => call.operation)).toEqual(
      expect.arrayContaining(['ticket_summary', 'support_chat', 'triage_ticket', 'order_agent', 'legal_review']),
    );
  });
  await eventually(async () => {
    const { runs } = await demo.get('runs?operation=refund_agent');
    expect(runs).toContainEqual(expect.objectContaining({ operation: 'refund_agent', calls: 2, outcome: 'ok' }));
  });
  await eventually(async () => {
    const { calls } = await demo.get('calls?operation=tag_old_tickets&limit=1000');
    expect(calls).toContainEqual(expect.objectContaining({ priority: 'low', queue_reason: 'requests' }));
  });
  await eventually(async () => {
    const { calls } = await demo.get('calls?environment=demo&category=budget_exceeded');
    const refused = calls.map(({ operation, error_reason, tenant }) =>
      error_reason === 'stopped' ? `${tenant} stopped` : `${operation} ${error_reason}`,
    );
    expect([...new Set(refused)].sort()).toEqual(['chase_refund dollars', 'trial-1 stopped']);
  });
  expect((await demo.get('summary?environment=synthetic&range=7d')).calls).toBeGreaterThan(15_000);
  const [longRun] = (await demo.get('runs?operation=research_agent&range=1d')).runs;
  expect(longRun).toMatchObject({ outcome: 'ok', calls: 6, rescued_calls: 2 });
  expect(await (await fetch(demo.url)).text()).toContain('is an invented week');
  expect(await demo.stop('SIGINT')).toBe(0);
  expect(demo.output).not.toMatch(/\[faultscope\]|Error/);
  await expect(fetch(demo.url)).rejects.toThrow();
});
