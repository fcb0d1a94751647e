import type { Address } from '../translation/neutral.ts';

export const address: Address = {
  path: (base) => `${base.replace(/\/v1$/, '')}/v1/messages`,
  keyHeader: 'x-api-key',
  headers: { 'anthropic-version': '2023-06-01' },
};
