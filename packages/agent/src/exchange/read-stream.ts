import { createFailure } from '@faultscope/core';
import { checkOutput } from '../inspect/check-output.ts';
import { StreamInspector } from '../inspect/stream-inspector.ts';
import { LlmCallError } from '../llm-call-error.ts';
import type { Exchange } from './exchange.ts';
import { translationHidesFailure } from './lost-failure.ts';
import { createRelay, TOO_LARGE } from './relay.ts';

/** After this long without a read, the call is reported as cancelled. The stream stays readable. */
const READER_GONE_MS = 30_000;
const CONNECTION_LOST = createFailure(
  'stream_interrupted',
  'connection_lost',
  'The connection broke during the stream',
);

async function waitForReader({ call }: Exchange, room: Promise<void>): Promise<void> {
  const timer = setTimeout(() => call.finish(), READER_GONE_MS).unref();
  await room;
  clearTimeout(timer);
}

/** Half a JSON document or tool call is worse than an error; half a text may still be worth showing. */
function errorForPartial({ call, attempt: { failure, answer } }: Exchange): LlmCallError | undefined {
  const { policy, expectations } = call.subject;
  const onPartial = policy.onPartial ?? (expectations.json || answer.toolCalls.size > 0 ? 'throw' : 'mark');
  return failure && !answer.complete && onPartial === 'throw' && call.enforcing ? new LlmCallError(failure) : undefined;
}

/** Reads a stream to its terminal event. The app has the headers at once, and the bytes from the first content on. */
export async function readStream(exchange: Exchange): Promise<void> {
  const { call, attempt, caller, format, response, head, body, watchdog, translation } = exchange;
  const { answer } = attempt;
  const inspector = new StreamInspector(head, format, answer);
  const outlet = caller.open(response, attempt.target.outgoing?.responseHeaders);
  const relay = createRelay(exchange, outlet);
  if (!call.enforcing) relay.release();
  /** The chunk that ends the answer waits for the verdict, so the report is final by the time the app sees the end. */
  let last: Uint8Array | undefined;
  attempt.deliver = () => relay.finish(last, errorForPartial(exchange));

  while (!last) {
    const room = outlet.room();
    if (room) await waitForReader(exchange, room);
    const chunk = await (watchdog ? watchdog.whileReading(body.read()) : body.read());
    if (!chunk) break;
    inspector.push(chunk);
    if (attempt.firstContentAt === undefined && (answer.hasContent || answer.failure?.category === 'content_refused')) {
      attempt.firstContentAt = performance.now();
      watchdog?.contentArrived();
      relay.release();
    }
    if (answer.ended || answer.error || (translation && inspector.abandoned)) last = chunk;
    else relay.add(chunk);
  }

  relay.stop();
  const failure = inspector.verdict(translation && inspector.abandoned ? TOO_LARGE : body.broken && CONNECTION_LOST);
  attempt.delivered = call.enforcing ? relay.released : answer.hasContent;
  attempt.inspectionAbandoned = inspector.abandoned;
  if (inspector.abandoned && !failure && !caller.left) answer.complete = true;
  attempt.failure = failure ?? (inspector.abandoned ? undefined : checkOutput(call.subject.expectations, answer));
  if (translationHidesFailure(exchange)) answer.complete = false;
}
