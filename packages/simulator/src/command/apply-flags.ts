import { checked } from '../checked.ts';
import type { Limits, Rate } from '../limits/options.ts';
import { type FailureKind, replySchema } from '../reply.ts';
import { SCENARIOS } from '../scenarios.ts';
import type { Simulator } from '../simulator.ts';
import type { Host } from '../targets/target.ts';

export interface Flags extends Limits {
  port: number;
  scenario?: string;
  actAs?: Host;
  maxOutputTokens?: number;
  delay?: number;
  startRequests?: number;
  startTokens?: number;
  outage?: number;
  outageAfter?: number;
  outageFail?: FailureKind;
}

const LIMITS = ['requests', 'tokens', 'concurrency'] as const;
/** Flags that mean nothing without one of some others. */
const NEEDS: [flag: keyof Flags, oneOf: readonly (keyof Flags)[]][] = [
  ['startRequests', ['requests']],
  ['startTokens', ['tokens']],
  ['algorithm', ['requests', 'tokens']],
  ['headers', LIMITS],
  ['retryAfter', LIMITS],
  ['outageAfter', ['outage']],
  ['outageFail', ['outage']],
];

const spelled = (flag: string): string => `--${flag.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

function startingWith(rate: Rate | undefined, startWith: number | undefined, unit: string): Rate | undefined {
  if (rate && startWith !== undefined && startWith > rate.limit)
    throw new Error(`--start-${unit} must not exceed the limit in --${unit}, which is ${rate.limit}.`);
  return rate && { ...rate, startWith };
}

/** Sets the simulator up as the flags say, and returns the scenario's name. */
export function applyFlags(simulator: Simulator, flags: Flags): string {
  const given = (flag: keyof Flags): boolean => flags[flag] !== undefined;
  for (const [flag, oneOf] of NEEDS)
    if (given(flag) && !oneOf.some(given))
      throw new Error(`${spelled(flag)} needs ${oneOf.map(spelled).join(' or ')}.`);

  simulator.actAs(flags.actAs);
  simulator.limitOutput(flags.maxOutputTokens);
  const { concurrency, algorithm, headers, retryAfter, outage, outageAfter, outageFail } = flags;
  const requests = startingWith(flags.requests, flags.startRequests, 'requests');
  const tokens = startingWith(flags.tokens, flags.startTokens, 'tokens');
  if (LIMITS.some(given)) simulator.limit({ requests, tokens, concurrency, algorithm, headers, retryAfter });
  if (outage !== undefined)
    simulator.outage({ forMs: outage, afterMs: outageAfter, reply: outageFail && { fail: outageFail } });

  // Someone who asks for a limit or an outage wants to see that failure alone.
  const scenario = flags.scenario ?? (LIMITS.some(given) || given('outage') ? 'healthy' : 'flaky');
  const pace = checked(replySchema, { delayMs: flags.delay }, '--delay');
  simulator.always((_request, index) => ({ ...pace, ...SCENARIOS[scenario]?.(index) }));
  return scenario;
}
