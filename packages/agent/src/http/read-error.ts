import { classifyHead, type ResponseHead } from '../inspect/read-answer.ts';
import type { Clock } from '../model/clock.ts';
import type { ErrorResponse } from './reply.ts';
import type { UpstreamBody } from './upstream-body.ts';

const MAX_ERROR_BYTES = 2 ** 20;
const MAX_ERROR_BODY_MS = 5000;

/** Reads and classifies a response that is not a 2xx. */
export async function readError(
  { response, head, upstream }: { response: Response; head: ResponseHead; upstream: UpstreamBody },
  clock: Clock,
): Promise<ErrorResponse> {
  // The status has already said that this failed: a body that stalls or never ends must not hold up the retry.
  const timer = clock.after(MAX_ERROR_BODY_MS, upstream.cancel);
  const bytes = await upstream.readUpTo(MAX_ERROR_BYTES);
  timer.cancel();
  upstream.cancel();
  const failure = classifyHead(head, bytes.toString());
  // The SDKs obey this header, so an app relies on it today. A cause that we can name still outranks it.
  const invited = head.headers.get('x-should-retry') === 'true' && failure.reason === 'bad_request';
  return { response, bytes, failure: invited ? { ...failure, transient: true } : failure };
}
