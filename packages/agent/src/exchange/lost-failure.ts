import type { Exchange } from './exchange.ts';

/**
 * Whether translation would pass a failed answer off as a sound one: as a plain stop, or, in a format whose tool
 * arguments are an object, as a call with none. Such an answer must not be completed for the app.
 */
export function translationHidesFailure({ attempt, callerFormat, translation }: Exchange): boolean {
  const { failure, answer, repaired } = attempt;
  if (!translation || !failure || repaired || failure.category === 'content_refused') return false;
  const needsObject = callerFormat.api === 'anthropic' || callerFormat.api === 'gemini';
  const brokenArguments = failure.category === 'invalid_tool_call' && failure.reason === 'invalid_json';
  return answer.failure !== undefined || (needsObject && brokenArguments);
}
