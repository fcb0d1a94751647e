import { asObject, headerWaitMs } from '@faultscope/core';
import type { Delivery } from '@faultscope/store';
import type { Channel } from '../config/schema.ts';
import type { Message, Notice } from './channels/message.ts';
import { pagerDutyMessages } from './channels/pagerduty.ts';
import { slackMessages } from './channels/slack.ts';
import { webhookMessages } from './channels/webhook.ts';
import { iso } from './incident.ts';

interface Result {
  ok: boolean;
  text: string;
  /** The receiver refused the message itself, and is unlikely to change its mind. */
  refused?: boolean;
  waitMs?: number;
}

const TIMEOUT_MS = 8000;
const MAX_BACKOFF_MS = 300_000;
const GIVE_UP_AFTER_MS = 24 * 3_600_000;
const TRIES_WHEN_REFUSED = 5;

// Taken before Next.js replaces it with one that caches and logs.
const plainFetch = globalThis.fetch;

function messagesFor(channel: Channel, notice: Notice): Message[] {
  if (channel.type === 'slack') return slackMessages(notice);
  return channel.type === 'pagerduty'
    ? pagerDutyMessages(notice, channel.routing_key)
    : webhookMessages(notice, channel.secret, Date.now());
}

async function post(address: string, { body, headers }: Message): Promise<Result> {
  const url = new URL(address);
  const login = url.username && {
    authorization: `Basic ${Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString('base64')}`,
  };
  url.username = url.password = '';
  const response = await plainFetch(url, {
    method: 'POST',
    body,
    headers: { 'content-type': 'application/json', ...login, ...headers },
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  await response.body?.cancel();
  const { ok, status } = response;
  return {
    ok,
    text: `HTTP ${status}`,
    refused: status < 500 && status !== 408 && status !== 429,
    waitMs: headerWaitMs(Object.fromEntries(response.headers), Date.now()),
  };
}

async function send(channel: Channel | undefined, notice: Notice): Promise<Result> {
  let result: Result = { ok: false, text: 'The channel is no longer configured', refused: true };
  try {
    for (const message of channel ? messagesFor(channel, notice) : []) {
      result = await post(channel?.url ?? '', message);
      if (!result.ok) break;
    }
    return result;
  } catch (error) {
    // The code alone: a message would hold the address, which is a secret.
    const { name, cause } = asObject(error);
    return {
      ok: false,
      text: name === 'TimeoutError' ? 'No answer in time' : `Connection failed (${asObject(cause).code ?? name})`,
    };
  }
}

/** Makes one attempt and returns the delivery as it then stands. Never rejects. */
export async function attemptDelivery(
  delivery: Delivery,
  channel: Channel | undefined,
  baseUrl: string,
  clock: () => number,
): Promise<Delivery> {
  const url = baseUrl + (delivery.event === 'test' ? '/alerts' : `/incidents/${delivery.incident.id}`);
  const { ok, text, refused, waitMs = 0 } = await send(channel, { ...delivery, url });
  const now = clock();
  const attempts = delivery.attempts + 1;
  const hopeless =
    delivery.event === 'test' ||
    (refused && attempts >= TRIES_WHEN_REFUSED) ||
    now - Date.parse(delivery.created_at) > GIVE_UP_AFTER_MS;
  return {
    ...delivery,
    state: ok ? 'delivered' : hopeless ? 'failed' : 'pending',
    attempts,
    next_attempt_at: iso(now + Math.min(MAX_BACKOFF_MS, Math.max(waitMs, 1000 * 2 ** (attempts - 1)))),
    log: [...delivery.log, { at: iso(now), result: text }].slice(-10),
  };
}
