import { createFailure, type LlmErrorCategory, type LlmFailure } from '@faultscope/core';

/** What a finish reason says about the answer, beyond that it has ended. */
export interface Finish {
  failure?: LlmFailure;
  truncated?: true;
  unfinished?: true;
  callsTools?: true;
}

export const REFUSED = createFailure('content_refused', 'refusal', 'The model refused to answer');

type Row = readonly [reasons: RegExp, meaning: (reason: string) => Finish];

const fails =
  (category: LlmErrorCategory, cause: string, message: string): Row[1] =>
  (reason) => ({ failure: createFailure(category, cause, `${message}: ${reason}`) });

/** The reasons of every format, in one table, as gateways pass one provider's words on in another's format. */
const FINISHES: readonly Row[] = [
  [/^(tool_calls|tool_use|function_call)$/i, () => ({ callsTools: true })],
  [
    /^((model_)?length|max_(output_)?tokens|max_messages|model_context_window_exceeded|reasoning_deadline_exceeded)$/i,
    () => ({ truncated: true }),
  ],
  [/^(continuation|server_timeout|steered)$/i, () => ({ truncated: true, unfinished: true })],
  [/^(pause_turn|compaction)$/i, () => ({ unfinished: true })],
  [/^refusal$/i, () => ({ failure: REFUSED })],
  [
    /^(content_filter(ed)?|sensitive|guardrail_intervened|(image_)?(safety|recitation|prohibited_content))$/i,
    fails('content_refused', 'content_filter', 'A content filter stopped the answer'),
  ],
  [
    /^(language|blocklist|spii|escalation|model_armor|pup_limited_disabled)$/i,
    fails('content_refused', 'content_filter', 'A content filter stopped the answer'),
  ],
  [
    /^(malformed_(function_call|tool_use)|unexpected_tool_call|too_many_tool_calls)$/i,
    fails('invalid_tool_call', 'rejected_by_provider', "The model's tool call was rejected"),
  ],
  [
    /^(malformed_(response|model_output)|schema_enforcement_failed)$/i,
    fails('malformed_structured_output', 'rejected_by_provider', "The model's output was rejected"),
  ],
  [/^missing_thought_signature$/i, fails('invalid_request', 'bad_request', 'The provider refused the history')],
  [
    /^insufficient_system_resource$/i,
    fails('model_overloaded', 'overloaded', 'The provider ran out of capacity during the answer'),
  ],
  [/^abort(ed)?$/i, fails('provider_unavailable', 'error_in_answer', 'The provider broke off the answer')],
  [/^(other|no_image|image_other)$/i, fails('unknown', 'stopped_by_provider', 'The provider gave up on the answer')],
];

export function finishOf(reason: string): Finish {
  return FINISHES.find(([reasons]) => reasons.test(reason))?.[1](reason) ?? {};
}
