import { setTimeout as delay } from 'node:timers/promises';
import { PROVIDER_NAMES, type Providers } from './providers.ts';

interface Act {
  seconds: number;
  says: string;
  troubles: Providers['troubles'];
}

const ACTS: readonly Act[] = [
  { seconds: 8, says: 'Ordinary traffic, with the odd failure.', troubles: {} },
  {
    seconds: 12,
    says: 'A rate-limit burst at Gemini: calls wait as long as they are told to, and get through.',
    troubles: { gemini: () => (Math.random() < 0.5 ? { fail: 'rate_limited', retryAfterMs: 1000 } : undefined) },
  },
  {
    seconds: 40,
    says: 'The OpenAI account runs dry: calls fall back to Anthropic and Gemini, except legal_review, which may not.',
    troubles: { openai: () => ({ fail: 'quota_exceeded' }) },
  },
  {
    seconds: 15,
    says: 'Anthropic cuts its streams: before the first word they are retried unseen, after it they are marked partial.',
    troubles: {
      anthropic: () =>
        Math.random() < 0.6 ? { interrupt: 'close', afterChunks: Math.random() < 0.5 ? 0 : 4 } : undefined,
    },
  },
  { seconds: 240, says: 'Recovery: traffic returns to OpenAI by itself, and the incident resolves.', troubles: {} },
];

/** Plays the acts in a loop until `signal` aborts. */
export async function playStory({ troubles }: Providers, signal: AbortSignal): Promise<void> {
  for (let index = 0; !signal.aborted; index++) {
    const act = ACTS[index % ACTS.length] as Act;
    console.log(`${new Date().toLocaleTimeString('en-GB')}  ${act.says}`);
    for (const name of PROVIDER_NAMES) troubles[name] = act.troubles[name];
    await delay(act.seconds * 1000, undefined, { signal }).catch(() => {});
  }
}
