import type { Clock } from '../model/clock.ts';
import type { Call, Send } from './call.ts';
import type { Engine } from './call-spec.ts';
import type { Dispatch } from './dispatcher.ts';
import { hasFailed } from './history.ts';
import type { Step } from './planner.ts';
import type { Caller } from './transport.ts';

const ABORTED_WHILE_WAITING =
  'A call was aborted while the agent was holding it, for a retry or a rate limit. A call that would have failed at once may now wait, ' +
  'up to `retry.maxWaitMs`. If your app has its own failover or a short timeout, set that lower.';

/** Resolves false if the caller leaves first. */
function waitUntil(time: number, clock: Clock, caller: Caller): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = clock.after(time - clock.now(), () => resolve(true));
    caller.onLeave(() => {
      timer.cancel();
      resolve(false);
    });
  });
}

/** The attempt loop. Returns the step that it was waiting for if the caller left. */
async function makeAttempts<Output>(call: Call<Output>, send: Send<Output>, clock: Clock): Promise<Step | undefined> {
  const { transport } = send;
  let step = await call.beginSend(send);
  while (step) {
    if (step.at > clock.now() && !(await waitUntil(step.at, clock, transport.caller))) return step;
    const { turn, instead }: Dispatch = await call.dispatch(step, transport.caller);
    if (!turn && !instead) return step;
    const attempt = turn && (await call.attempt(turn, transport));
    step = attempt && hasFailed(attempt) ? await call.stepAfter(attempt, transport.caller) : instead;
    if (attempt && step) transport.discard(attempt.result.output);
  }
  return undefined;
}

/** Makes the attempts of one send. It never rejects. */
export async function runSend<Output>(
  call: Call<Output>,
  send: Send<Output>,
  { clock, warnings }: Engine,
): Promise<void> {
  const abandoned = await makeAttempts(call, send, clock).catch((error: unknown) =>
    warnings.fault('The retry policy', error),
  );
  if (abandoned) warnings.once('aborted-wait', ABORTED_WHILE_WAITING);
  call.endSend(send.transport.caller, abandoned ?? undefined);
}
