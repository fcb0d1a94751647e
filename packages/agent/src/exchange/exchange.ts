import type { AnswerTranslation, Attempt } from '../call/attempt.ts';
import type { Call } from '../call/call.ts';
import type { Watchdog } from '../call/watchdog.ts';
import type { WireFormat } from '../formats/wire-format.ts';
import type { ResponseHead } from '../inspect/read-answer.ts';
import type { Caller } from './caller.ts';
import type { FinalFailure } from './final-failure.ts';
import type { UpstreamBody } from './upstream-body.ts';

/** One attempt whose headers have arrived: all that is needed to read its body and hand it on. */
export interface Exchange {
  call: Call;
  attempt: Attempt;
  /** The app's current fetch: a resend replaces it. */
  caller: Caller;
  callerFormat: WireFormat;
  format: WireFormat;
  translation: AnswerTranslation | undefined;
  response: Response;
  head: ResponseHead;
  body: UpstreamBody;
  watchdog: Watchdog | undefined;
  /** Gives the app a failure, and keeps its SDK from retrying above us. */
  failWith(failure: FinalFailure): void;
}
