import { classifyThrown, isMalformedOutput, type LlmFailure } from '@faultscope/core';
import { checkOutput, type OutputVerdict } from '../inspect/check-output.ts';
import { isStream, namedFailure, owesNoAnswer, readWholeBody, unreadableBody } from '../inspect/read-answer.ts';
import { repairOutput } from '../inspect/repair-output.ts';
import { StreamInspector } from '../inspect/stream-inspector.ts';
import type { AttemptResult, Verdict } from '../model/attempt.ts';
import type { Exchange } from './exchange.ts';
import type { AppResult } from './fetch-caller.ts';
import { LlmCallError } from './llm-call-error.ts';
import { TOO_LARGE } from './read-stream.ts';
import { relayedResponse } from './relayed-response.ts';

const MAX_BUFFERED_BYTES = 16 * 2 ** 20;
/** Some providers send headers at once and the body minutes later, and an SDK's timeout may end at the headers. */
const HEADERS_HELD_MS = 100;
const UTF8 = new TextDecoder();

interface Inspection {
  verdict: Verdict;
  /** The body for the app, where it is not the one that came. */
  changed?: string;
}

/** An answer that could not be inspected is passed on, if it needs no translation. */
function uninspected({ translation, attempt }: Exchange): Inspection {
  attempt.inspectionAbandoned = true;
  return { verdict: translation ? { kind: 'failure', failure: TOO_LARGE } : { kind: 'answer' } };
}

/** Reads the body into its answer, and gives the failure that it shows by itself. */
function readBody({ answer, format, head }: Exchange, text: string): LlmFailure | undefined {
  if (!isStream(head))
    return readWholeBody(format, text, answer) === undefined ? unreadableBody(head, text) : namedFailure(head, answer);
  const inspector = new StreamInspector(head, format, answer, { needsAllOutput: true });
  const failure = inspector.readAll(Buffer.from(text));
  return inspector.abandoned ? TOO_LARGE : failure;
}

function inspectText(exchange: Exchange, text: string): Inspection {
  const { answer, format, head, translation, expectations, policy } = exchange;
  const named = readBody(exchange, text);
  if (named && !answer.complete && !answer.error && owesNoAnswer(head) && !translation) {
    answer.end();
    return { verdict: { kind: 'answer' } };
  }
  const { failure, abandoned }: OutputVerdict = named ? { failure: named } : checkOutput(expectations, answer);
  if (abandoned) exchange.attempt.inspectionAbandoned = true;
  if (!failure) return { verdict: { kind: 'answer' }, changed: translation?.body() };

  const mayRepair = policy.onMalformed === 'repair' && policy.mode === 'enforce' && !answer.error;
  const repaired = mayRepair && isMalformedOutput(failure.category) && repairOutput(format, expectations, text);
  if (repaired) {
    const ofRepaired = exchange.translate();
    if (ofRepaired) readWholeBody(format, repaired, ofRepaired.answer);
    const changed = ofRepaired?.body() ?? repaired;
    answer.translatedId = ofRepaired?.answer.translatedId;
    return { verdict: { kind: 'answer', repaired: failure }, changed };
  }
  const whole = answer.complete && !translation?.hides(failure);
  return { verdict: { kind: 'failure', failure, whole }, changed: whole ? translation?.body() : undefined };
}

function inspect(exchange: Exchange, bytes: Buffer): Inspection {
  const { caller, upstream, head } = exchange;
  if (caller.left) return { verdict: { kind: 'cancelled' } };
  if (upstream.broken)
    return { verdict: { kind: 'failure', failure: classifyThrown(upstream.broken.error, head.receivedAt).failure } };
  return upstream.ended ? inspectText(exchange, UTF8.decode(bytes)) : uninspected(exchange);
}

function jsonResult(exchange: Exchange, bytes: Buffer, { verdict, changed }: Inspection): AppResult {
  const { response, upstream, translation } = exchange;
  const deliver: AppResult['deliver'] = (caller) => {
    if (translation && changed === undefined) {
      upstream.cancel();
      return caller.fail(new LlmCallError(verdict.kind === 'failure' ? verdict.failure : TOO_LARGE));
    }
    const content = changed === undefined ? bytes : Buffer.from(changed);
    const headers = {
      ...exchange.headers,
      ...(verdict.kind === 'answer' && verdict.repaired && { 'x-faultscope-repaired': 'true' }),
    };
    if (!caller.body && upstream.ended && !upstream.broken)
      return caller.respond(relayedResponse(response, content, headers));
    caller.open(response, headers);
    void caller.finishFrom(upstream, content);
  };
  // To a client, a body that broke off is a network error.
  return { response: upstream.broken ? undefined : response, deliver, discard: upstream.cancel };
}

/** Reads a 2xx answer that was not asked for as a stream. It is held whole, as it may yet turn out to be a failure. */
export async function readJson(exchange: Exchange): Promise<AttemptResult<AppResult>> {
  const { caller, response, upstream, headers, clock, warnings } = exchange;
  const timer = clock.after(HEADERS_HELD_MS, () => caller.open(response, headers));
  const bytes = await upstream.readUpTo(MAX_BUFFERED_BYTES);
  timer.cancel();
  const inspection = warnings.guard('Inspecting an answer', () => inspect(exchange, bytes)) ?? uninspected(exchange);
  return { ...inspection.verdict, output: jsonResult(exchange, bytes, inspection) };
}
