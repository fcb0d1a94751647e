import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { asObject, providerNameForHost } from '@faultscope/core';
import { endpointAt, pathOf } from '../formats/endpoints.ts';
import type { Warnings } from '../model/warnings.ts';

const CHANNEL = 'undici:request:create';
const SDK_HEADER = /x-stainless-|anthropic-version|google-genai|ai-sdk\//i;

/** Notices LLM calls that reach the network without passing through the agent. */
export class EscapeWatch {
  static #inFlight = 0;
  readonly #warnings: Warnings;

  constructor(warnings: Warnings) {
    this.#warnings = warnings;
    subscribe(CHANNEL, this.#onRequest);
  }

  /** The channel cannot tell whose request it shows, so it is ignored while one of ours is on its way. */
  static async covered(send: () => Promise<Response>): Promise<Response> {
    EscapeWatch.#inFlight++;
    try {
      return await send();
    } finally {
      EscapeWatch.#inFlight--;
    }
  }

  stop(): void {
    unsubscribe(CHANNEL, this.#onRequest);
  }

  readonly #onRequest = (message: unknown): void => {
    const { method, path, origin, headers } = asObject(asObject(message).request);
    if (EscapeWatch.#inFlight > 0 || method !== 'POST' || !endpointAt(pathOf(String(path)))) return;
    const host = URL.parse(String(origin))?.host ?? '';
    if (providerNameForHost(host) === host && !SDK_HEADER.test(String(headers))) return;
    // There is only one warning to give. A channel cannot be left while it is publishing.
    queueMicrotask(() => this.stop());
    this.#warnings.once(
      'escaped',
      `An LLM call to ${host} bypassed the agent: its client took fetch before the agent was imported, or uses a fetch of its own. ` +
        'Start Node with `--import @faultscope/agent/register`, import the agent first, or give the client `fetch: agent.fetch`.',
    );
  };
}
