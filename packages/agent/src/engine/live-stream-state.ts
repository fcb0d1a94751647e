import type { AttemptFacts } from '../model/attempt.ts';
import type { StreamState } from '../model/report.ts';
import { lazyFields } from './lazy-fields.ts';

type Current = () => AttemptFacts | undefined;

const follow = lazyFields<Current, Omit<StreamState, 'startedAt'>>({
  requestId: (current) => current()?.requestId ?? current()?.answer?.id,
  receivedTokens: (current) => current()?.answer?.receivedTokens ?? 0,
  partialText: (current) => current()?.textForApp ?? current()?.answer?.text ?? '',
  completed: (current) => current()?.answer?.complete ?? false,
});

/** Follows the current attempt, and can be copied like plain data. */
export const liveStreamState = (current: Current): StreamState => follow({ startedAt: Date.now() }, current);
