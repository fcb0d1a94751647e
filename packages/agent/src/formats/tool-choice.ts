import { asObject } from '@faultscope/core';
import type { Expectations } from '../model/request.ts';

/** Reads any format's word for its tool choice, given bare or as an object's `mode` or `type`. */
export function toolChoiceOf(choice: unknown): Expectations['toolChoice'] {
  const word = String(asObject(choice).mode ?? asObject(choice).type ?? choice).toLowerCase();
  if (word === 'none') return 'none';
  return /^(required|any|function|tool)$/.test(word) ? 'required' : undefined;
}
