import { classifyHead } from '../inspect/read-answer.ts';
import type { Exchange } from './exchange.ts';

const MAX_ERROR_BYTES = 2 ** 20;
const MAX_ERROR_BODY_MS = 5000;

/** Reads and classifies a response that is not a 2xx. */
export async function readError({
  attempt,
  response,
  head,
  body,
  failWith,
}: Pick<Exchange, 'attempt' | 'response' | 'head' | 'body' | 'failWith'>): Promise<void> {
  // The status has already said that this failed: a body that stalls or never ends must not hold up the retry.
  const timer = setTimeout(body.cancel, MAX_ERROR_BODY_MS);
  const bytes = await body.readUpTo(MAX_ERROR_BYTES);
  clearTimeout(timer);
  body.cancel();
  attempt.deliver = () => failWith({ response, bytes });
  const failure = classifyHead(head, bytes.toString());
  // The SDKs obey this header, so an app relies on it today. A cause that we can name still outranks it.
  const invited = head.headers.get('x-should-retry') === 'true' && failure.reason === 'bad_request';
  attempt.failure = invited ? { ...failure, transient: true } : failure;
}
