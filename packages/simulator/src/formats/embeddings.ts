import type { SimulatedFormat } from './format.ts';
import { openaiChat } from './openai-chat.ts';

const VECTOR = [0.25, -0.5, 0.75];

export const embeddings: SimulatedFormat = {
  ...openaiChat,
  api: 'embeddings',
  refusal: () => undefined,
  path: /\/embeddings$/,
  body({ model, inputTokens }, request) {
    const embedding =
      request.encoding_format === 'base64' ? Buffer.from(new Float32Array(VECTOR).buffer).toString('base64') : VECTOR;
    const data = [request.input].flat().map((_, index) => ({ object: 'embedding', index, embedding }));
    return { object: 'list', model, data, usage: { prompt_tokens: inputTokens, total_tokens: inputTokens } };
  },
};
