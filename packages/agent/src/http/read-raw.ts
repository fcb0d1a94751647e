import type { Verdict } from '../model/attempt.ts';
import type { Exchange, Reading } from './exchange.ts';
import { CONNECTION_LOST } from './read-stream.ts';

/** Passes audio, an image or a bare transcript on as it arrives. Nothing is kept, so nothing can be repeated. */
export async function readRaw({
  app,
  response,
  head,
  upstream,
  timer,
  answer,
  headers,
  clock,
}: Exchange): Promise<Reading> {
  const body = app.open(response, { ...headers, 'content-length': head.headers.get('content-length') });
  let firstContentAt: number | undefined;
  await body.readFrom(upstream, (chunk) => {
    if (firstContentAt === undefined) timer?.reached('content');
    firstContentAt ??= clock.now();
    answer.addOtherOutput();
    body.write(chunk);
    return true;
  });
  if (!upstream.broken && !app.left) answer.end();
  const verdict: Verdict = answer.complete
    ? { kind: 'answer' }
    : { kind: 'failure', failure: CONNECTION_LOST, delivered: true };
  const deliver = (): void => void app.finishFrom(upstream);
  return { ...verdict, firstContentAt, output: { response, deliver, discard: upstream.cancel } };
}
