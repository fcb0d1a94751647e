import { asArray, asObject, asObjects, asString, type JsonObject } from '@faultscope/core';
import type { Expectations } from '../../model/request.ts';
import type { Answer } from '../answer.ts';
import type { WireFormat } from '../wire-format.ts';

function expectations(request: JsonObject): Expectations {
  const tools = asObjects(request.tools);
  return {
    offersTools: tools.length > 0 || asArray(asObject(request.toolConfig).tools).length > 0,
    sideEffects: request.background === true || tools.some((tool) => tool.type === 'mcp' || tool.type === 'mcp_server'),
  };
}

function read(body: JsonObject, answer: Answer): void {
  const outer = asObject(body.usage ?? asObject(body.delta).usage ?? asObject(body.interaction).usage ?? body.meta);
  const usage = asObject(outer.tokens ?? outer.billed_units ?? outer);
  const total = (count: unknown): unknown => asObject(count).total ?? count;
  answer.identify(body.id, body.model);
  answer.countTokens(
    usage.prompt_tokens ??
      usage.input_tokens ??
      total(usage.inputTokens) ??
      usage.total_input_tokens ??
      body.prompt_eval_count,
    usage.completion_tokens ??
      usage.output_tokens ??
      total(usage.outputTokens) ??
      usage.total_output_tokens ??
      body.eval_count,
  );
  answer.addText(asObject(body.message).content ?? body.response ?? asObjects(body.choices)[0]?.text ?? body.delta);
  const metrics = asObject(body['amazon-bedrock-invocationMetrics']);
  answer.countTokens(metrics.inputTokenCount, metrics.outputTokenCount);
  const stop = asString(body.stopReason);
  if (stop === 'guardrail_intervened' || stop === 'content_filtered')
    answer.refuse('content_filter', `A content filter stopped the answer: ${stop}`);
  if (body.done === false) answer.openChoices.add(0);
  if (body.done === true) answer.end();
  // Opening events cannot be told from content in a format that we do not know.
  answer.hasContent = true;
}

function storedState(request: JsonObject): string | undefined {
  const name = ['previous_interaction_id', 'conversation_id', 'background'].find((each) => request[each]);
  return name && `\`${name}\``;
}

/** Endpoints that are classified and retried, but whose answers are read only for errors and usage. */
export const otherFormat: WireFormat = {
  name: 'other',
  recognises: () => true,
  unfamiliar: true,
  expectations,
  storedState,
  readBody: read,
  readEvent: read,
};
