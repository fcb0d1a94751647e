import type { Address } from '../translation/neutral.ts';

export const address: Address = {
  path: (base) => `${base}/responses`,
  azurePath: (root) => `${root}/responses`,
};
