import { pathSegment } from '../model-in-path.ts';
import type { Address } from '../translation/neutral.ts';

export const address: Address = {
  path: (base) => `${base}/chat/completions`,
  azurePath: (root, deployment) => `${root}/deployments/${pathSegment(deployment)}/chat/completions`,
};
