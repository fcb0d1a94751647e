import type { AttemptTimer } from '../engine/attempt-timer.ts';
import type { CallSpec, Engine } from '../engine/call-spec.ts';
import type { Answer } from '../formats/answer.ts';
import type { AnswerTranslation } from '../formats/translation/translate-answer.ts';
import type { WireFormat } from '../formats/wire-format.ts';
import type { ResponseHead } from '../inspect/read-answer.ts';
import type { AttemptResult } from '../model/attempt.ts';
import type { AppFetch } from './app-fetch.ts';
import type { HeaderChanges } from './relayed-response.ts';
import type { Reply } from './reply.ts';
import type { UpstreamBody } from './upstream-body.ts';

/** An attempt whose 2xx headers have arrived: all that is needed to read its body and hand it on. */
export interface Exchange extends Pick<CallSpec, 'policy' | 'expectations'>, Pick<Engine, 'clock' | 'warnings'> {
  readonly app: AppFetch;
  readonly response: Response;
  readonly head: ResponseHead;
  readonly upstream: UpstreamBody;
  readonly timer: AttemptTimer | undefined;
  /** The target's format. */
  readonly format: WireFormat;
  readonly answer: Answer;
  /** Set where the app's format is another. `translate` starts a second one, for a repaired answer. */
  readonly translation: AnswerTranslation | undefined;
  readonly translate: () => AnswerTranslation | undefined;
  /** What is to differ in the headers that the app gets. */
  readonly headers: HeaderChanges | undefined;
}

export type Reading = AttemptResult<Reply>;
