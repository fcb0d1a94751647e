import { type Database, sqlHexList, sqlText, sqlTime } from '../database.ts';
import { inRange } from '../queries/sql/conditions.ts';
import type { IncomingCall } from '../stored-call.ts';
import {
  type CallIdentity,
  END_SLACK_MS,
  hasUsableResponseId,
  IDENTITY_COLUMNS,
  isSameCall,
  pairUp,
  START_SLACK_MS,
  startOf,
} from './same-call.ts';

/** Keeps a look-up under the engine's 256 KB limit on a query's text. */
const CALLS_PER_LOOKUP = 500;
const RECHECK_MS = 5000;
/** Longer than the agent takes to export. */
const AGENT_HEAD_START_MS = 2000;
const MAX_SERVICES = 1000;

const isObserved = ({ source }: CallIdentity): boolean => source === 'observed';

/** Counts a call once when both the agent and other instrumentation traced it. The agent's span wins, whichever comes first. */
export class Duplicates {
  /** The agent's calls that took the place of a stored span. */
  readonly replacements = new WeakSet<CallIdentity>();
  readonly #db: Database;
  readonly #servicesWithAgent = new Set<string>();
  #latestObserved = { endMs: 0, checkedAt: Number.NEGATIVE_INFINITY };

  constructor(db: Database) {
    this.#db = db;
  }

  /** How long a batch should wait for the agent's spans of the same calls. Waiting is far cheaper than deleting. */
  holdMs(calls: readonly IncomingCall[], now: number): number {
    if (!calls.every(isObserved)) return 0;
    const latest = calls.reduce(
      (most, call) => (this.#servicesWithAgent.has(call.service) ? Math.max(most, call.endMs) : most),
      0,
    );
    return Math.max(0, Math.min(latest - now, 0) + AGENT_HEAD_START_MS);
  }

  /** Returns the calls to store, having deleted the stored ones that they replace. */
  async settle(calls: readonly IncomingCall[]): Promise<IncomingCall[]> {
    const { true: observed = [], false: own = [] } = Object.groupBy(calls, (call) => String(isObserved(call)));
    if (own.length > 0 && (await this.#mayHaveObserved(own))) await this.#deleteDuplicatesOf(own);

    const kept: IncomingCall[] = [];
    for (let start = 0; start < observed.length; start += CALLS_PER_LOOKUP) {
      const chunk = observed.slice(start, start + CALLS_PER_LOOKUP);
      const pairs = pairUp(chunk, [...own, ...(await this.#storedNear(chunk, 'agent'))]);
      for (const call of chunk) {
        if (pairs.get(call)?.source === 'agent') this.#noteAgentIn(call.service);
        if (pairs.has(call) || kept.slice(-CALLS_PER_LOOKUP).some((other) => isSameCall(call, other))) continue;
        kept.push(call);
        this.#latestObserved.endMs = Math.max(this.#latestObserved.endMs, call.endMs);
      }
    }
    return [...own, ...kept];
  }

  #noteAgentIn(service: string): void {
    if (this.#servicesWithAgent.size < MAX_SERVICES) this.#servicesWithAgent.add(service);
  }

  /** Spares installations with no other instrumentation a look-up per batch. */
  async #mayHaveObserved(own: readonly IncomingCall[]): Promise<boolean> {
    const earliest = Math.min(...own.map(({ endMs }) => endMs)) - END_SLACK_MS;
    if (this.#latestObserved.endMs < earliest && performance.now() - this.#latestObserved.checkedAt > RECHECK_MS) {
      const [row] = await this.#db.query<{ endMs: number }>(
        `SELECT toUnixTimestamp64Milli(max(ts)) AS endMs FROM ${this.#db.table('attempts')} WHERE source = 'observed'`,
      );
      this.#latestObserved = { endMs: row?.endMs ?? 0, checkedAt: performance.now() };
    }
    return this.#latestObserved.endMs >= earliest;
  }

  /** Stored calls that share a trace or a response id with these, and those from `source` that began with them in their service. */
  #storedNear(calls: readonly IncomingCall[], source: IncomingCall['source']): Promise<CallIdentity[]> {
    const [ends, starts] = [calls.map(({ endMs }) => endMs), calls.map(startOf)];
    const list = (values: string[]): string => ['-', ...new Set(values)].map(sqlText).join();
    const services = [...new Set(calls.map(({ service }) => service))].slice(0, 50);
    return this.#db.query<CallIdentity>(
      `SELECT ${IDENTITY_COLUMNS.join(', ')}, toUnixTimestamp64Milli(ts) AS endMs FROM ${this.#db.table('attempts')}
       WHERE ${inRange({ from: Math.min(...ends) - END_SLACK_MS, to: Math.max(...ends) + END_SLACK_MS })} AND is_call
         ${source === 'observed' ? "AND source = 'observed'" : ''}
         AND (trace_id IN ${sqlHexList(new Set(calls.map(({ trace_id }) => trace_id)))}
           OR response_id IN (${list(calls.filter(hasUsableResponseId).map(({ response_id }) => response_id))})
           OR (source = '${source}' AND service IN (${list(services)})
             AND endMs - latency_ms BETWEEN ${Math.min(...starts) - START_SLACK_MS} AND ${Math.max(...starts) + START_SLACK_MS}))
       LIMIT 20000`,
    );
  }

  /** It goes before the agent's spans are stored: if the process dies in between, they were not acknowledged and come again. */
  async #deleteDuplicatesOf(own: readonly IncomingCall[]): Promise<void> {
    for (let start = 0; start < own.length; start += CALLS_PER_LOOKUP) {
      const chunk = own.slice(start, start + CALLS_PER_LOOKUP);
      const pairs = pairUp(await this.#storedNear(chunk, 'observed'), chunk);
      for (const call of pairs.values()) this.replacements.add(call);
      const duplicates = [...pairs.keys()];
      for (const { service } of duplicates) this.#noteAgentIn(service);
      for (const [day, rows] of Map.groupBy(duplicates, ({ endMs }) => new Date(endMs).toISOString().slice(0, 10))) {
        const from = sqlTime(Math.min(...rows.map(({ endMs }) => endMs)));
        const ids = sqlHexList(rows.map(({ span_id }) => span_id));
        await this.#db.delete('attempts', day, `ts >= ${from} AND source = 'observed' AND span_id IN ${ids}`);
      }
    }
  }
}
