// A call's report, read from its attempts.
import {
  type AttemptRecord,
  asIdentifier,
  type CallOutcome,
  inferOperationType,
  isMalformedOutput,
  type OpenCallState,
  priorityOf,
  SPAN_SCHEMA_VERSION,
} from '@faultscope/core';
import type { Attempt } from '../model/attempt.ts';
import type { CallReport, OpenCall } from '../model/report.ts';
import { pricerWith } from '../spend/prices.ts';
import { attemptRecords, queueTime } from './attempt-record.ts';
import { attemptForApp, hasFailed, isOpen, wasSent } from './attempts.ts';
import { type Call, isEnforced, ownId } from './call.ts';
import { lazyFields } from './lazy-fields.ts';
import { liveStreamState } from './live-stream-state.ts';
import { isAwayOnDrill } from './orders.ts';
import { estimatedInput, isPaced } from './pacing.ts';

/** A call that has met no failure is worth showing only once it is this old. */
const SLOW_MS = 10_000;

function blankReport(call: Call): Omit<CallReport, 'done'> {
  const { target, policy, expectations, operation, readiness } = call;
  const streaming = call.request?.streaming ?? false;
  const report: Omit<CallReport, 'done'> = {
    provider: target.provider,
    model: target.model,
    operation: policy.name ?? operation,
    operationType:
      policy.type ??
      inferOperationType({ tools: expectations.offersTools, json: Boolean(expectations.json), streaming }),
    errorCategory: 'none',
    inputTokensEstimated: 0,
    outputTokensReceived: 0,
    streaming,
    fallbackUsed: false,
    retryCount: 0,
    latencyMs: 0,
    requestedProvider: target.provider,
    requestedModel: target.model,
    requestedClass: target.className,
    downgraded: false,
    priority: priorityOf(policy),
    queuedMs: 0,
    mode: policy.mode === 'observe' ? 'observe' : 'enforce',
    obeys:
      call.parts.settings.overrides
        .filter((action) => (action === 'pause' ? isPaced(call) : isEnforced(call)))
        .join() || 'none',
    account: policy.account ?? 'default',
    byok: policy.byok ?? false,
    schemaVersion: SPAN_SCHEMA_VERSION,
    attempts: [],
  };
  const [user, tenant] = [ownId(policy.user), ownId(policy.tenant)];
  if (call.repeats > 1) report.repeats = call.repeats;
  if (user) report.user = user;
  if (tenant) report.tenant = tenant;
  if (!call.route) report.fallbackBlocker = policy.pinned ? 'pinned' : 'no_fallback';
  if (readiness) report.fallbackReady = readiness.ready;
  if (readiness?.ready) report.fallbackTargets = readiness.targets;
  else if (readiness) report.fallbackBlocker = readiness.why + (withMessages(call) ? `: ${readiness.message}` : '');
  if (streaming) report.stream = liveStreamState(() => attemptForApp(call.attempts, target));
  return report;
}

const withMessages = ({ parts }: Call): boolean => parts.settings.errorMessages !== false;

export function openReport(call: Call): void {
  const { promise, resolve } = Promise.withResolvers<CallReport>();
  // Hidden, so that a report can be logged or cloned as plain data.
  const report = Object.defineProperty(blankReport(call), 'done', { value: promise }) as CallReport;
  const name = `${call.operation} ${call.target.model}`;
  const startedAt = call.parts.clock.now();
  // Let go of at the end. The set of open calls keeps its past members until a full collection, and a call holds its prompt.
  let live: Call | undefined = call;
  const open: OpenCall = {
    name,
    report,
    status: () => (!live || isGatewaysCall(live) || isAwayOnDrill(live) ? undefined : statusOf(live, startedAt)),
    close: () => live && closeReport(live),
  };
  function done(final: CallReport): void {
    live = undefined;
    resolve(final);
  }
  call.open = { report, done, startedAt, from: call.attempts.length, trace: call.parts.sink.open(open, call.scope) };
}

/** A call that its client gave up on before the headers is known by its address. */
function isGatewaysCall({ attempts, parts }: Call): boolean {
  const { request, result, viaGateway } = attempts.findLast(wasSent) ?? {};
  const isUnanswered = request && (!result || result.kind === 'cancelled');
  return viaGateway ?? Boolean(isUnanswered && parts.memory.limits.hosts.get(request.url.origin).isGateway);
}

function stateOf(last: Attempt | undefined): OpenCallState {
  if (last && wasSent(last) && !last.result) return last.answer?.hasContent ? 'streaming' : 'waiting';
  return last?.queued.some(({ until }) => until === undefined) ? 'queued' : 'retrying';
}

function statusOf({ attempts, target, parts }: Call, startedAt: number): ReturnType<OpenCall['status']> {
  const [last, failed] = [attempts.findLast(isOpen) ?? attempts.at(-1), attempts.findLast(hasFailed)];
  const failure = failed?.result.failure ?? last?.queued.at(-1)?.cause;
  const ageMs = Math.round(parts.clock.now() - startedAt);
  const { provider, model } = (failed ?? last)?.target ?? target;
  return failure || ageMs > SLOW_MS ? { provider, model, state: stateOf(last), failure, ageMs } : undefined;
}

/** Brings an open report's attempts and time in the queue up to date. */
export function updateReport(call: Call, attempts = call.attempts.slice(call.open?.from)): void {
  if (!call.open) return;
  const { report, startedAt } = call.open;
  const now = call.parts.clock.now();
  report.attempts = attemptRecords(call, attempts, { startedAt, now, withMessages: withMessages(call) });
  const waits = attempts.flatMap(({ queued }) => queued);
  if (waits.length > 0) Object.assign(report, queueTime(waits, now));
}

/** Makes the report final. An attempt that is still under way counts as cancelled, unless its answer is complete. */
export function closeReport(call: Call): void {
  if (!call.open) return;
  const { report, trace, startedAt, from, done } = call.open;
  const now = call.parts.clock.now();
  const attempts = call.attempts.slice(from).map((each): Attempt => {
    if (each.result || !wasSent(each)) return each;
    return { ...each, endedAt: now, result: { kind: each.answer?.complete ? 'answer' : 'cancelled', output: null } };
  });
  const attempt = attemptForApp(attempts, call.target);
  const endedAt = call.endedAt ?? now;
  report.latencyMs = Math.round(endedAt - startedAt);
  report.retryCount = Math.max(0, attempts.filter(wasSent).length - 1);
  call.parts.sink.warnings.guard('Reporting a call', () => {
    updateReport(call, attempts);
    if (attempt) complete(report, call, attempt, startedAt);
  });
  call.open = undefined;
  report.outcome ??= 'cancelled';
  // A plain copy lets go of the call, and with it the prompt.
  if (report.stream) report.stream = { ...report.stream };
  // A copy, as the app may change its own.
  const forSpan = { ...report, stream: undefined };
  addCost(report, call.parts, call.parts.clock.date() - (now - startedAt));
  done(report);
  trace.close({
    report: forSpan,
    operation: call.operation,
    answer: attempt?.answer,
    url: attempt?.request?.url,
    isGatewaysCall: isGatewaysCall(call),
    endedMsAgo: now - endedAt,
  });
}

/** An app that never looks at a cost never loads the prices. */
const withCost = lazyFields<() => number | null, Pick<CallReport, 'cost'>>({ cost: (total) => total() });

function addCost(report: CallReport, { settings, sink }: Call['parts'], startDate: number): void {
  function total(): number | null {
    const price = pricerWith(settings.prices);
    const used = report.attempts.filter(({ inputTokens }) => inputTokens !== undefined);
    const costs = used.map((attempt) => price(attempt, startDate + attempt.startMs));
    return costs.reduce<number | null>((sum, cost) => (sum === null || cost === null ? null : sum + cost), 0);
  }
  withCost(report, () => sink.warnings.guard('Pricing', total) ?? null);
}

function outcomeOf({ result, answer }: Attempt, records: readonly AttemptRecord[]): CallOutcome {
  if (result?.kind === 'answer') return records.some((record) => record.category) ? 'rescued' : 'ok';
  if (result?.kind !== 'failure') return 'cancelled';
  const { category } = result.failure;
  const wholeButWrong = result.whole && (isMalformedOutput(category) || /^(invalid_request|unknown)$/.test(category));
  return result.delivered && answer?.hasContent && !wholeButWrong ? 'partial' : 'failed';
}

function complete(report: CallReport, call: Call, attempt: Attempt, startedAt: number): void {
  const { target, result, answer } = attempt;
  const { firstContentAt } = call.attempts.find((each) => hasFailed(each) && each.result.resumable) ?? attempt;
  report.outcome = outcomeOf(attempt, report.attempts);
  report.provider = target.provider;
  report.model = target.model;
  report.fallbackUsed = target.key !== call.target.key;
  report.servedClass = target.className;
  report.downgraded = target.downgraded ?? false;
  report.inputTokensEstimated = answer?.inputTokens ?? (attempt.skip ? 0 : estimatedInput(call, attempt));
  report.outputTokensReceived = answer?.receivedTokens ?? 0;
  report.requestId = asIdentifier(attempt.requestId);
  if (firstContentAt !== undefined) report.firstContentMs = Math.round(firstContentAt - startedAt);
  if (attempt.rateLimits?.length) report.rateLimits = attempt.rateLimits;
  if (attempt.key) report.key = attempt.key.position;
  if (attempt.inspectionAbandoned) report.inspectionAbandoned = true;
  if (result?.kind === 'answer' && result.repaired) report.repaired = true;
  if (result?.kind !== 'failure') return;
  report.errorCategory = result.failure.category;
  report.errorReason = result.failure.reason;
  report.errorMessage = attempt.skip && withMessages(call) ? result.failure.message : attempt.scrubbed;
}
