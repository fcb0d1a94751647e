import { expect, it } from 'vitest';
import { saveRecords } from '../../alerts/records.ts';
import { useStore } from '../../testing/stores.ts';
import { queryIncidents } from './incidents.ts';

const store = useStore();

it.each([
  [{ kind: 'count', error_category: 'timeout' }, 1],
  [{ kind: 'count', error_category: 'auth_error' }, 0],
  [{ kind: 'failure_rate', categories: ['network_error', 'timeout'] }, 1],
  [{ kind: 'failure_rate', categories: ['network_error'] }, 0],
  [{ kind: 'failure_rate' }, 1],
  [{ kind: 'fallback_share' }, 1],
  [{ kind: 'silence' }, 0],
])('under the category timeout, lists %j %i times', async (fields, listed) => {
  const now = Date.now();
  const lists = { models: [], services: [], operations: [] };
  const incident = {
    id: 'a',
    state: 'open',
    started_at: new Date(now).toISOString(),
    error_category: null,
    ...lists,
    ...fields,
  };
  await saveRecords(store.control, { incident: [incident] }, now);
  expect(await queryIncidents(store.reader, { from: 0, to: now + 1, category: 'timeout' })).toHaveLength(listed);
});
