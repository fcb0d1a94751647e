import { createFailure } from '@faultscope/core';
import { StreamInspector } from '../inspect/stream-inspector.ts';
import type { Exchange } from './exchange.ts';

/** Passes a stream through to the app and counts what it carried. */
export async function readStream({ attempt, caller, format, response, head, body }: Exchange): Promise<void> {
  const { answer } = attempt;
  const inspector = new StreamInspector(head, format, answer);
  const outlet = caller.open(response);
  attempt.delivered = true;
  attempt.deliver = () => void body.finish(caller);
  while (!answer.ended && !answer.error) {
    await outlet.room();
    const chunk = await body.read();
    if (!chunk) break;
    inspector.push(chunk);
    if (answer.hasContent) attempt.firstContentAt ??= performance.now();
    outlet.write(chunk);
  }
  attempt.failure = inspector.verdict(
    body.broken && createFailure('stream_interrupted', 'connection_lost', 'The connection broke during the stream'),
  );
}
