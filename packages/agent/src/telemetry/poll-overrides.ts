import { json } from 'node:stream/consumers';
import {
  asNumber,
  asObject,
  asObjects,
  asString,
  type JsonObject,
  MAX_OVERRIDE_MINUTES,
  MAX_STOP_DAYS,
  type ObeyableAction,
  type PolledOverride,
  type PolledStop,
} from '@faultscope/core';
import type { Settings } from '../config/settings.ts';
import type { Overrides } from '../limits/overrides.ts';
import type { Warnings } from '../model/warnings.ts';
import { ServerConnection } from './server-connection.ts';
import { randomHex } from './span-record.ts';

const EVERY_MS = 2000;
const TIMEOUT_MS = 2500;
/** What a silent server can cost the calls that wait for its first answer. */
const FIRST_ANSWER_MS = 500;
/** A stop can last a month, and only the server can lift it. This is long enough for a restart. */
const STOPS_LAPSE_MS = 60_000;
/** They go in a URL. */
const MAX_IDS_TOLD = 100;
/** Tells this process from the others, for the count of agents that have obeyed. */
let agentId: string | undefined;

/** Only these fields are read, so nothing that the server sends can give a call an address, a key or a model. */
function toOverride(given: JsonObject, obeyed: readonly ObeyableAction[]): (PolledOverride | PolledStop)[] {
  const action = obeyed.find((known) => known === given.action);
  const text = (name: string): string | null => asString(given[name]) || null;
  const [id, provider] = [text('id'), text('provider')];
  const longestMs = action === 'stop' ? MAX_STOP_DAYS * 86_400_000 : MAX_OVERRIDE_MINUTES * 60_000;
  const remaining_ms = Math.min(asNumber(given.remaining_ms) ?? 0, longestMs);
  if (!action || !id) return [];
  const whose = { tenant: text('tenant'), operation: text('operation') };
  if (action !== 'stop') {
    const [percent, drill] = [asNumber(given.percent), given.drill === true];
    if (!provider || percent === 0) return [];
    return [{ id, action, provider, model: text('model'), ...whose, percent, drill, remaining_ms }];
  }
  const named = { ...whose, run: text('run') };
  return Object.values(named).some(Boolean) ? [{ id, action, ...named, remaining_ms }] : [];
}

/** Keeps `overrides` as the server has them. Returns what stops it. */
export function pollOverrides(settings: Settings, overrides: Overrides, warnings: Warnings): () => void {
  const url = new URL('../api/v1/overrides', settings.tracesUrl);
  const connection = new ServerConnection();
  const headers = settings.token ? { authorization: `Bearer ${settings.token}` } : {};
  const isEnforcing = (settings.forcedMode ?? settings.mode ?? 'enforce') === 'enforce';
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  let etag: string | undefined;
  let answeredAt = performance.now();

  async function ask(): Promise<void> {
    agentId ??= randomHex(8);
    const query = {
      agent: agentId,
      service: settings.serviceName,
      environment: settings.environment ?? 'default',
      actions: settings.overrides.join(),
      obeying: isEnforcing ? overrides.ids.slice(0, MAX_IDS_TOLD).join() : '',
    };
    url.search = String(new URLSearchParams(query));
    const response = await connection.request(url, {
      headers: { ...headers, ...(etag && { 'if-none-match': etag }) },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.statusCode === 304 || response.statusCode === 200) answeredAt = performance.now();
    if (response.statusCode === 304) return void response.resume();
    if (response.statusCode !== 200) throw new Error(`HTTP ${response.resume().statusCode}`);
    const given = asObjects(asObject(await json(response)).overrides);
    if (!stopped) overrides.replace(given.flatMap((order) => toOverride(order, settings.overrides)));
    ({ etag } = response.headers);
  }

  async function poll(): Promise<void> {
    const patience = overrides.areAwaited
      ? setTimeout(() => overrides.stopAwaiting(), FIRST_ANSWER_MS).unref()
      : undefined;
    await ask().catch(({ code, message }: NodeJS.ErrnoException) => {
      if (!stopped)
        warnings.once(
          'overrides',
          `Cannot ask ${url.origin} for overrides (${code ?? message}). The agent keeps trying.`,
        );
    });
    clearTimeout(patience);
    if (!stopped && performance.now() - answeredAt > STOPS_LAPSE_MS) {
      overrides.dropStops();
      etag = undefined;
    }
    if (!stopped && overrides.areAwaited) overrides.stopAwaiting();
    if (!stopped) timer = setTimeout(poll, EVERY_MS).unref();
  }

  overrides.areAwaited = true;
  // Not at once, as a connection that is being made would hold a process that has nothing else to do.
  timer = setTimeout(poll, 0).unref();
  return () => {
    stopped = true;
    clearTimeout(timer);
    connection.disconnect();
  };
}
