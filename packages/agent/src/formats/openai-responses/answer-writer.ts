import { asObjects, type JsonObject } from '@faultscope/core';
import { namedFrame } from '../sse.ts';
import { mintId } from '../translation/mint-id.ts';
import type { AnswerWriter, NeutralAnswer } from '../translation/neutral.ts';
import { rememberForeignResponse } from './foreign-ids.ts';

const textPart = (text: string): JsonObject => ({ type: 'output_text', text, annotations: [], logprobs: [] });

export function responsesAnswerWriter(request: JsonObject, model: string): AnswerWriter {
  const { instructions = null, tools = [], tool_choice = 'auto', text, metadata = {} } = request;
  const head = {
    id: mintId('resp'),
    object: 'response',
    created_at: Math.floor(Date.now() / 1000),
    model,
    error: null,
    store: false,
    instructions,
    tools,
    tool_choice,
    text,
    metadata,
  };
  const message = { type: 'message', id: mintId('msg'), role: 'assistant' };
  const inMessage = { item_id: message.id, output_index: 0, content_index: 0 };
  let sequence = 0;
  let messageBegun = false;
  const frame = (type: string, fields: JsonObject): string =>
    namedFrame({ type: `response.${type}`, ...fields, sequence_number: sequence++ });

  function body(answer: NeutralAnswer): JsonObject {
    const { inputTokens, cachedTokens, outputTokens, finish } = answer;
    const cutBy = finish === 'length' ? 'max_output_tokens' : finish === 'refused' ? 'content_filter' : undefined;
    const calls = answer.calls.map((call) => ({
      type: 'function_call',
      id: mintId('fc'),
      call_id: call.id,
      name: call.name,
      arguments: call.arguments || '{}',
      status: 'completed',
    }));
    const response = {
      ...head,
      status: cutBy ? 'incomplete' : 'completed',
      incomplete_details: cutBy ? { reason: cutBy } : null,
      output: answer.text ? [{ ...message, status: 'completed', content: [textPart(answer.text)] }, ...calls] : calls,
      usage: {
        input_tokens: inputTokens,
        input_tokens_details: { cached_tokens: cachedTokens },
        output_tokens: outputTokens,
        output_tokens_details: { reasoning_tokens: 0 },
        total_tokens: inputTokens + outputTokens,
      },
    };
    rememberForeignResponse(response);
    return response;
  }

  function finishItem(item: JsonObject, index: number, answer: NeutralAnswer): string {
    const at = { item_id: item.id, output_index: index };
    const content =
      item.type === 'message'
        ? frame('output_text.done', { ...inMessage, text: answer.text, logprobs: [] }) +
          frame('content_part.done', { ...inMessage, part: textPart(answer.text) })
        : frame('output_item.added', { output_index: index, item: { ...item, status: 'in_progress', arguments: '' } }) +
          frame('function_call_arguments.delta', { ...at, delta: item.arguments }) +
          frame('function_call_arguments.done', { ...at, name: item.name, arguments: item.arguments });
    return content + frame('output_item.done', { output_index: index, item });
  }

  return {
    body,
    start() {
      const response = { ...head, status: 'in_progress', incomplete_details: null, output: [], usage: null };
      return frame('created', { response }) + frame('in_progress', { response });
    },
    text(delta) {
      const begin = messageBegun
        ? ''
        : frame('output_item.added', { output_index: 0, item: { ...message, status: 'in_progress', content: [] } }) +
          frame('content_part.added', { ...inMessage, part: textPart('') });
      messageBegun = true;
      return begin + frame('output_text.delta', { ...inMessage, delta, logprobs: [] });
    },
    finish(answer) {
      const response = body(answer);
      return (
        asObjects(response.output)
          .map((item, index) => finishItem(item, index, answer))
          .join('') + frame(String(response.status), { response })
      );
    },
  };
}
