import type { LlmRequest } from '../../model/request.ts';
import { pathSegment } from '../model-in-path.ts';
import type { Address } from '../translation/neutral.ts';

/** Without `alt=sse`, Gemini streams one JSON array in place of events. */
export function streamsAnArray({ format, streaming, url }: LlmRequest): boolean {
  return format === 'gemini' && streaming && url.searchParams.get('alt') !== 'sse';
}

export const address: Address = {
  path: (base, model, streaming) =>
    `${base.replace(/\/v1beta$/, '')}/v1beta/models/${pathSegment(model)}:${streaming ? 'streamGenerateContent' : 'generateContent'}`,
  query: (original): Record<string, string> => (original.streaming && !streamsAnArray(original) ? { alt: 'sse' } : {}),
  keyHeader: 'x-goog-api-key',
};
