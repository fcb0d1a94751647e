import type { WireApi } from '@faultscope/core';
import { anthropicCodec } from '../formats/anthropic/codec.ts';
import { anthropic } from '../formats/anthropic/format.ts';
import { geminiCodec } from '../formats/gemini/codec.ts';
import { gemini } from '../formats/gemini/format.ts';
import { openaiChatCodec } from '../formats/openai-chat/codec.ts';
import { openaiChat } from '../formats/openai-chat/format.ts';
import { openaiResponsesCodec } from '../formats/openai-responses/codec.ts';
import { openaiResponses } from '../formats/openai-responses/format.ts';
import type { WireFormat } from '../formats/wire-format.ts';
import type { Codec } from './neutral.ts';

export const WIRE: Record<WireApi, { format: WireFormat; codec: Codec }> = {
  'openai-chat': { format: openaiChat, codec: openaiChatCodec },
  'openai-responses': { format: openaiResponses, codec: openaiResponsesCodec },
  anthropic: { format: anthropic, codec: anthropicCodec },
  gemini: { format: gemini, codec: geminiCodec },
};
