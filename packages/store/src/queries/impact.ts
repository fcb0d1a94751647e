import type { LlmErrorCategory } from '@faultscope/core';
import type { Database } from '../database.ts';
import type { Filters } from '../filters.ts';
import { dimensionConditions, inRange } from './conditions.ts';

export interface Affected {
  service: string;
  operation: string;
  calls: number;
  failed: number;
  rerouted: number;
  retried: number;
  /** Served by another key of the same pool. */
  moved_key: number;
  /** Where the rerouted calls went, as `provider/model`. */
  served_by: string[];
  /** Why the failed calls went no further, the most common reason first. */
  stopped_by: string[];
}

export interface MessageGroup {
  category: LlmErrorCategory;
  reason: string;
  example: string;
  count: number;
  last_ms: number;
}

/** Whom an incident touches: the calls with a row that matches. */
export function queryAffected(db: Database, filters: Filters): Promise<Affected[]> {
  const sql = dimensionConditions(filters, 'attempts');
  const calls = (condition: string): string => `uniqCombined64If(17)(span_id, ${condition})`;
  const stayed = "outcome = 'rescued' AND NOT fallback_used";
  const movedKey = 'attempt_key > 0 AND attempt_key != call_key';
  return db.query(
    `SELECT service, operation, ${calls('true')} AS calls, ${calls("outcome IN ('failed', 'partial')")} AS failed,
       ${calls("outcome = 'rescued' AND fallback_used")} AS rerouted, ${calls(`${stayed} AND ${movedKey}`)} AS moved_key,
       ${calls(stayed)} - moved_key AS retried,
       topKIf(3)(concat(served_provider, '/', served_model), fallback_used) AS served_by, topKIf(2)(toString(why), decision = 'stop' AND outcome != 'rescued') AS stopped_by
     FROM ${db.table('attempts')} WHERE ${inRange(filters)} AND ${sql}
     GROUP BY service, operation ORDER BY failed DESC, calls DESC, service, operation LIMIT 200`,
  );
}

/** The providers' messages, with those that differ only in numbers and ids counted as one. */
export function queryMessages(db: Database, filters: Filters): Promise<MessageGroup[]> {
  const sql = dimensionConditions(filters, 'attempts');
  return db.query(
    `SELECT category, reason, argMax(message, ts) AS example, count() AS count, toUnixTimestamp64Milli(max(ts)) AS last_ms
     FROM ${db.table('attempts')} WHERE ${inRange(filters)} AND ${sql} AND category != 'none' AND NOT skipped
     GROUP BY category, reason, replaceRegexpAll(message, '[A-Za-z_-]*[0-9][A-Za-z0-9_.,-]*', '#') ORDER BY count DESC LIMIT 10`,
  );
}
