import { pathSegment } from '../model-in-path.ts';
import type { Address } from '../translation/neutral.ts';

export const address: Address = {
  path: (base, model, streaming) => `${base}/model/${pathSegment(model)}/converse${streaming ? '-stream' : ''}`,
};
