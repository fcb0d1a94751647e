import { setTimeout as delay } from 'node:timers/promises';
import type { PriceList } from '@faultscope/core/prices';
import { type Database, sqlHexList, sqlTime } from '../database.ts';
import { type IncomingRunEvent, RUN_FIELDS } from '../run-event.ts';
import type { HttpSpan, IncomingCall } from '../stored-call.ts';
import { ATTEMPT_COLUMNS, attemptRows, timeValue } from './attempt-rows.ts';
import { Duplicates } from './duplicates.ts';
import { idOf, type RecentCalls } from './recent-calls.ts';
import { type StoredListener, toStoredAttempt } from './stored-attempt.ts';
import { topicsOfRows } from './topics.ts';

export interface SpanBatch {
  calls: IncomingCall[];
  httpSpans: HttpSpan[];
  runEvents: IncomingRunEvent[];
}

interface Waiting extends PromiseWithResolvers<void> {
  batch: SpanBatch;
}

export interface WriteFailure {
  error: unknown;
  at: number;
}

export class WriterBusyError extends Error {
  override name = 'WriterBusyError';
}

const MAX_WAITING_SPANS = 30_000;
/** Keeps the look-up of span ids under the engine's 256 KB limit on a query's text. */
const MAX_CALLS_PER_INSERT = 10_000;
/**
 * An insert costs about as much for 3 spans as for 300, so small batches share one. The more senders shared the last,
 * the longer it is until the next. A lone sender never waits.
 */
const WAIT_MS = { perOtherSender: 100, most: 900 };
/** A sender with this many spans has more waiting behind them, and is not kept. */
const LARGE_BATCH = 100;
const HTTP_FIELDS = [
  'trace_id',
  'span_id',
  'parent_span_id',
  'method',
  'url',
  'status',
  'error',
  'duration_ms',
] as const;
const EVENT_FIELDS = [...RUN_FIELDS, 'span_id', 'kind', 'error_type', 'tool'] as const;

export const countSpans = ({ calls, httpSpans, runEvents }: SpanBatch): number =>
  calls.length + httpSpans.length + runEvents.length;

/**
 * The one writer. Batches that arrive together are stored by one insert (group commit), and a call that is already
 * stored is left out, so a span that is sent twice counts once.
 */
export class SpanWriter {
  /** Hears of each call once, when it is first stored. */
  onStored: StoredListener | undefined;
  readonly #db: Database;
  readonly #prices: PriceList;
  readonly #duplicates: Duplicates;
  readonly #recent: RecentCalls | undefined;
  #waiting: Waiting[] = [];
  #waitingSpans = 0;
  #running: Promise<void> | undefined;
  #nextInsertAt = 0;
  #stopWaiting: (() => void) | undefined;
  #failure: WriteFailure | undefined;

  constructor(db: Database, prices: PriceList, recent?: RecentCalls) {
    this.#prices = prices;
    this.#recent = recent;
    // Considering projections would take longer than a look-up of ids does.
    this.#db = db.withSettings({ optimize_use_projections: 0 });
    this.#duplicates = new Duplicates(db);
  }

  get waitingSpans(): number {
    return this.#waitingSpans;
  }

  /** Set if the latest insert failed. */
  get failure(): WriteFailure | undefined {
    return this.#failure;
  }

  assertRoom(): void {
    if (this.#waitingSpans >= MAX_WAITING_SPANS) throw new WriterBusyError('Storage is behind');
  }

  /** Resolves once the batch is stored. */
  async write(batch: SpanBatch): Promise<void> {
    if (countSpans(batch) === 0) return;
    this.assertRoom();
    this.#waitingSpans += countSpans(batch);
    const holdMs = this.#duplicates.holdMs(batch.calls, Date.now());
    if (holdMs > 0) await delay(holdMs);
    const waiting = { batch, ...Promise.withResolvers<void>() };
    this.#waiting.push(waiting);
    if (countSpans(batch) >= LARGE_BATCH) this.hurry();
    this.#running ??= this.#run();
    return waiting.promise;
  }

  /** Stores what is waiting as soon as possible, without waiting for other senders. */
  hurry(): void {
    this.#nextInsertAt = 0;
    this.#stopWaiting?.();
  }

  async drain(): Promise<void> {
    this.hurry();
    await this.#running;
  }

  async #run(): Promise<void> {
    while (this.#waiting.length > 0) {
      await this.#waitForOtherSenders();
      const group = this.#waiting.splice(0);
      this.#nextInsertAt = performance.now() + Math.min((group.length - 1) * WAIT_MS.perOtherSender, WAIT_MS.most);
      try {
        await this.#store({
          calls: group.flatMap(({ batch }) => batch.calls),
          httpSpans: group.flatMap(({ batch }) => batch.httpSpans),
          runEvents: group.flatMap(({ batch }) => batch.runEvents),
        });
        this.#failure = undefined;
        for (const { resolve } of group) resolve();
      } catch (error) {
        this.#failure = { error, at: Date.now() };
        for (const { reject } of group) reject(error);
      }
      for (const { batch } of group) this.#waitingSpans -= countSpans(batch);
    }
    this.#running = undefined;
  }

  async #waitForOtherSenders(): Promise<void> {
    const waitMs = this.#nextInsertAt - performance.now();
    if (waitMs <= 0) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, waitMs);
    this.#stopWaiting = resolve;
    await promise;
    clearTimeout(timer);
  }

  async #store({ calls, httpSpans, runEvents }: SpanBatch): Promise<void> {
    await this.#insertSpans('http_spans', HTTP_FIELDS, httpSpans);
    await this.#insertSpans('run_events', EVENT_FIELDS, runEvents);
    // Calls go last: until their write resolves, alerts also count them as open.
    for (let start = 0; start < calls.length; start += MAX_CALLS_PER_INSERT) {
      const fresh = await this.#duplicates.settle(
        await this.#notYetStored(calls.slice(start, start + MAX_CALLS_PER_INSERT)),
      );
      const rowsOf = new Map(fresh.map((call) => [call, attemptRows(call, this.#prices)]));
      const all = [...rowsOf.values()].flat();
      await this.#db.insert('attempts', ATTEMPT_COLUMNS, all, topicsOfRows(all));
      for (const [call, rows] of rowsOf)
        if (!this.#duplicates.replacements.has(call)) this.onStored?.(call, rows.map(toStoredAttempt));
    }
  }

  /** For the tables that drop a repeated span by themselves. */
  #insertSpans<Span extends { endMs: number }>(
    table: string,
    fields: readonly (keyof Span & string)[],
    spans: Span[],
  ): Promise<void> {
    const rows = spans.map((span) => [timeValue(span.endMs), ...fields.map((name) => span[name])]);
    return this.#db.insert(table, ['ts', ...fields], rows, []);
  }

  async #notYetStored(calls: IncomingCall[]): Promise<IncomingCall[]> {
    const doubtful = calls.filter((call) => !this.#recent?.isSurelyNew(call));
    this.#recent?.add(calls);
    const seen = new Set(doubtful.length > 0 ? await this.#storedAmong(doubtful) : []);
    return calls.filter((call) => !seen.has(idOf(call)) && seen.add(idOf(call)));
  }

  async #storedAmong(calls: IncomingCall[]): Promise<string[]> {
    const times = calls.map((call) => call.endMs);
    const stored = await this.#db.query<{ trace_id: string; span_id: string }>(
      `SELECT trace_id, span_id FROM ${this.#db.table('attempts')}
       WHERE ts BETWEEN ${sqlTime(Math.min(...times))} AND ${sqlTime(Math.max(...times))}
         AND span_id IN ${sqlHexList(calls.map((call) => call.span_id))}`,
    );
    return stored.map(idOf);
  }
}
