import type { Route } from '../fallback/route.ts';
import type { Attempt, Transport } from './attempt.ts';
import type { Call } from './call.ts';

async function attemptUntilSettled(call: Call, transport: Transport): Promise<void> {
  for (;;) {
    const attempt = call.beginAttempt();
    await transport.send(attempt);
    const failure = call.endAttempt(attempt);
    const next = failure && (await call.planNext(attempt, failure, transport.deadline()));
    if (next === undefined) return;
    attempt.discard?.();
    if (!(await transport.waitUntil(next))) return call.abandonWait();
  }
}

/** Makes a call's attempts, reports it, and returns the attempt whose result the app gets. */
export async function runCall(call: Call, transport: Transport, route?: Promise<Route>): Promise<Attempt | undefined> {
  if (route)
    await call.takeRoute(route).catch((error: unknown) => call.runtime.warnings.fault('Planning a fallback', error));
  try {
    await attemptUntilSettled(call, transport);
  } catch (error) {
    call.runtime.warnings.fault('The retry policy', error);
  }
  call.finish(transport.leftAt());
  return call.attemptForApp;
}
