import { sqlText } from '../../database.ts';

/** A W3C `traceparent`, alone or inside the header line that it was copied with. */
const TRACEPARENT = /(?:^|[^0-9a-f])[0-9a-f]{2}-([0-9a-f]{32})-[0-9a-f]{16}-[0-9a-f]{2}/;

/** The condition for rows that carry a pasted id. Each column in it has a skip index. */
export function hasId(pasted: string): string {
  const hex = pasted.replace(/\s/g, '').toLowerCase();
  // A traceparent's span is the caller's, not an LLM call's, so it stands for its whole trace.
  const id = TRACEPARENT.exec(hex)?.[1] ?? hex;
  const text = sqlText(pasted.trim());
  const conditions = [`request_id = ${text}`, `response_id = ${text}`, `user = ${text}`, `tenant = ${text}`];
  if (/^[0-9a-f]{32}$/.test(id)) conditions.push(`trace_id = '${id}'`);
  if (/^[0-9a-f]{16}$/.test(id)) conditions.push(`span_id = '${id}'`);
  return `(${conditions.join(' OR ')})`;
}
