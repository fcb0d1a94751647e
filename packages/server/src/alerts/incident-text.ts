import type { LlmErrorCategory } from '@faultscope/core';
import type { Incident, Measurement, Rule } from '@faultscope/store';

const TITLES: Partial<Record<LlmErrorCategory, string>> = {
  quota_exceeded: 'Quota exhausted',
  auth_error: 'Credentials refused',
  billing_error: 'Billing problem',
  model_not_found: 'Model not found',
};

const onKey = (key: string | number | undefined): string => (key ? ` on key ${key}` : '');

export function resolutionNote(
  { kind, models, key }: Incident,
  resolution: NonNullable<Incident['resolution']>,
): string {
  if (resolution === 'rule_removed') return 'The rule was switched off or removed. The cause may still be there.';
  if (resolution === 'recovered' && key) return `Recovered: key ${key} is answering again.`;
  if (resolution === 'recovered')
    return kind === 'silence' ? 'The service is making calls again.' : 'Recovered: calls are succeeding again.';
  return `Traffic stopped, moved, or fails in another way. No call to ${models.slice(0, 3).join(' or ')}${onKey(key)} has succeeded since, so the cause may still be there.`;
}

const percent = (share: number): string => `${Number((share * 100).toFixed(1))}%`;
const seconds = (ms: number): string => `${Number((ms / 1000).toFixed(1))} s`;

export function describe(
  rule: Rule,
  measured: Measurement,
  baseline: number | null,
): Pick<Incident, 'title' | 'summary'> {
  const { provider, category, key, count, total, value } = measured;
  const window = rule.windowMs < 60_000 ? seconds(rule.windowMs) : `${Number((rule.windowMs / 60_000).toFixed(1))} min`;
  const usual = (format: (level: number) => string): string =>
    baseline === null ? '.' : `; usually ${format(baseline)}.`;
  switch (rule.kind) {
    case 'count':
      return {
        title: `${TITLES[category as LlmErrorCategory] ?? `Spike of ${category}`} at ${provider}${key && `, key ${key}`}`,
        summary: `${count} ${category} ${count === 1 ? 'attempt' : 'attempts'}${onKey(key)} in ${window}${usual((level) => String(Number(level.toFixed(1))))}`,
      };
    case 'failure_rate':
      return {
        title: `Failure rate up at ${provider}`,
        summary: `${percent(value)} of ${total} attempts failed in ${window}${usual(percent)}`,
      };
    case 'fallback_share':
      return {
        title: `Calls are falling back from ${provider}`,
        summary: `${percent(value)} of ${total} calls went to another model in ${window}${usual(percent)}`,
      };
    case 'first_content':
      return {
        title: `Slow first content at ${provider}`,
        summary: `p95 time to first content was ${seconds(value)} over ${window}${usual(seconds)}`,
      };
    case 'silence':
      return { title: `${measured.service} has gone silent`, summary: `No LLM call for ${window}.` };
  }
}
