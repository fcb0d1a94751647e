import type { Blocker } from '@faultscope/store';
import { type Explanation, explainReason } from './explain.ts';

/** Why a call could not have moved. The agent's own words are more exact than ours for the reason. */
export function explainBlocker({ reason, detail }: Pick<Blocker, 'reason' | 'detail'>): Explanation {
  const { says, setting } = explainReason(reason);
  // A skip reason's "it" is the target that was passed over.
  return { says: detail || says.replace(/^it /, 'the target ').replace(/^its /, "the target's "), setting };
}
