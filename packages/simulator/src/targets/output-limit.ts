import { object } from '../json.ts';
import type { RuleTable } from './target.ts';

const FIELDS = ['max_tokens', 'max_completion_tokens', 'max_output_tokens', 'maxOutputTokens'];

const WORDING: Record<string, (asked: unknown, limit: number) => string> = {
  anthropic: (asked, limit) =>
    `max_tokens: ${asked} > ${limit}, which is the maximum allowed number of output tokens for this model`,
  gemini: (asked, limit) =>
    `Unable to submit request because it has a maxOutputTokens value of ${asked} but the supported range is from 1 (inclusive) to ${limit + 1} (exclusive).`,
};

export const outputLimit: RuleTable = {
  appliesTo: ({ maxOutputTokens }) => maxOutputTokens !== undefined,
  rules: {
    withinLimit({ api, body, maxOutputTokens: limit = 0 }) {
      const settings = { ...body, ...object(body.generationConfig) };
      const param = FIELDS.find((name) => Number(settings[name]) > limit);
      if (!param) return false;
      const message =
        WORDING[api]?.(settings[param], limit) ??
        `${param} is too large: ${settings[param]}. This model supports at most ${limit} completion tokens.`;
      return { message, param, code: 'invalid_value' };
    },
  },
};
