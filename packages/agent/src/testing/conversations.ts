// The same conversations through each format's own SDK. Each answer comes back as { text, calls, finish, model, usage }.
import { converse, textOf } from './aws.ts';
import { anthropic, aws, FORMATS, genai, openai } from './clients.ts';

export const SYSTEM = 'You are terse.';
export const QUESTION = 'What is the weather?';
export const PIXEL = 'iVBORw0KGgoAAAANSUhEUg==';
const city = () => ({
  type: 'object',
  properties: { city: { type: 'string' } },
  required: ['city'],
  additionalProperties: false,
});
const resultFor = (call) => `Sunny in ${call.input.city}`;

export const CONVERSATIONS = {
  'openai-chat': {
    finishes: { stop: 'stop', length: 'length', tools: 'tool_calls' },
    start: (image) => [
      {
        role: 'user',
        content: image
          ? [
              { type: 'text', text: QUESTION },
              { type: 'image_url', image_url: { url: `data:image/png;base64,${PIXEL}` } },
            ]
          : QUESTION,
      },
    ],
    tools: { tools: [{ type: 'function', function: { name: 'weather', parameters: city() } }] },
    json: {
      response_format: {
        type: 'json_schema',
        json_schema: {
          name: 'place',
          strict: true,
          schema: { ...city(), properties: { city: { type: 'string', maxLength: 20 } } },
        },
      },
    },
    async send(sim, history, extra, stream) {
      const body = {
        model: 'm',
        messages: [{ role: 'system', content: SYSTEM }, ...history],
        temperature: 1.5,
        top_p: 0.9,
        max_completion_tokens: 10,
        ...extra,
      };
      const { completions } = openai(sim).chat;
      const { choices, model, usage } = await (stream
        ? completions.stream({ ...body, stream_options: { include_usage: true } }).finalChatCompletion()
        : completions.create(body));
      const [{ message, finish_reason }] = choices;
      const calls = (message.tool_calls ?? []).map(({ id, function: call }) => ({
        id,
        name: call.name,
        input: JSON.parse(call.arguments),
      }));
      history.push(
        message,
        ...calls.map((call) => ({ role: 'tool', tool_call_id: call.id, content: resultFor(call) })),
      );
      return {
        text: message.content ?? '',
        calls,
        finish: finish_reason,
        model,
        usage: [usage.prompt_tokens, usage.completion_tokens],
      };
    },
  },
  'openai-responses': {
    finishes: { stop: 'completed', length: 'incomplete', tools: 'completed' },
    start: (image) => [
      {
        role: 'user',
        content: image
          ? [
              { type: 'input_text', text: QUESTION },
              { type: 'input_image', image_url: `data:image/png;base64,${PIXEL}` },
            ]
          : QUESTION,
      },
    ],
    tools: { tools: [{ type: 'function', name: 'weather', parameters: city(), strict: true }] },
    json: { text: { format: { type: 'json_schema', name: 'place', strict: true, schema: city() } } },
    async send(sim, history, extra, stream) {
      const body = { model: 'm', instructions: SYSTEM, input: history, temperature: 1.5, ...extra };
      const { responses } = openai(sim);
      const { output, output_text, status, model, usage } = await (stream
        ? responses.stream(body).finalResponse()
        : responses.create(body));
      const calls = output
        .filter((item) => item.type === 'function_call')
        .map((item) => ({ id: item.call_id, name: item.name, input: JSON.parse(item.arguments) }));
      history.push(
        ...output,
        ...calls.map((call) => ({ type: 'function_call_output', call_id: call.id, output: resultFor(call) })),
      );
      return { text: output_text, calls, finish: status, model, usage: [usage.input_tokens, usage.output_tokens] };
    },
  },
  anthropic: {
    finishes: { stop: 'end_turn', length: 'max_tokens', tools: 'tool_use' },
    start: (image) => [
      {
        role: 'user',
        content: image
          ? [
              { type: 'text', text: QUESTION },
              { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PIXEL } },
            ]
          : QUESTION,
      },
    ],
    tools: { tools: [{ name: 'weather', input_schema: city() }] },
    json: { output_config: { format: { type: 'json_schema', schema: city() } } },
    async send(sim, history, extra, stream) {
      const body = {
        model: 'm',
        max_tokens: 10,
        system: [{ type: 'text', text: SYSTEM, cache_control: { type: 'ephemeral' } }],
        messages: history,
        ...extra,
      };
      const { messages } = anthropic(sim);
      const { content, stop_reason, model, usage } = await (stream
        ? messages.stream(body).finalMessage()
        : messages.create(body));
      const calls = content.filter((block) => block.type === 'tool_use');
      history.push(
        { role: 'assistant', content },
        {
          role: 'user',
          content: calls.map((call) => ({ type: 'tool_result', tool_use_id: call.id, content: resultFor(call) })),
        },
      );
      return {
        text: content.map((block) => block.text ?? '').join(''),
        calls,
        finish: stop_reason,
        model,
        usage: [usage.input_tokens, usage.output_tokens],
      };
    },
  },
  gemini: {
    finishes: { stop: 'STOP', length: 'MAX_TOKENS', tools: 'STOP' },
    start: (image) => [
      {
        role: 'user',
        parts: [{ text: QUESTION }, ...(image ? [{ inlineData: { mimeType: 'image/png', data: PIXEL } }] : [])],
      },
    ],
    tools: {
      tools: [
        {
          functionDeclarations: [
            { name: 'weather', parameters: { type: 'OBJECT', properties: { city: { type: 'STRING' } } } },
          ],
        },
      ],
    },
    json: {
      responseMimeType: 'application/json',
      responseSchema: { type: 'OBJECT', properties: { city: { type: 'STRING', nullable: true } }, required: ['city'] },
    },
    async send(sim, history, extra, stream) {
      const request = {
        model: 'm',
        contents: history,
        config: { systemInstruction: SYSTEM, temperature: 1.5, ...extra },
      };
      const { models } = genai(sim);
      const chunks = stream
        ? await Array.fromAsync(await models.generateContentStream(request))
        : [await models.generateContent(request)];
      const parts = chunks.flatMap((chunk) => chunk.candidates[0].content.parts);
      const calls = chunks
        .flatMap((chunk) => chunk.functionCalls ?? [])
        .map(({ name, args }) => ({ name, input: args }));
      history.push(
        { role: 'model', parts },
        {
          role: 'user',
          parts: calls.map((call) => ({
            functionResponse: { name: call.name, response: { output: resultFor(call) } },
          })),
        },
      );
      const { candidates, modelVersion, usageMetadata: usage } = chunks.at(-1);
      return {
        text: parts.map((part) => part.text ?? '').join(''),
        calls,
        finish: candidates[0].finishReason,
        model: modelVersion,
        usage: [usage.promptTokenCount, usage.candidatesTokenCount],
      };
    },
  },
  bedrock: {
    finishes: { stop: 'end_turn', length: 'max_tokens', tools: 'tool_use' },
    start: (image) => [
      {
        role: 'user',
        content: [
          { text: QUESTION },
          ...(image ? [{ image: { format: 'png', source: { bytes: Buffer.from(PIXEL, 'base64') } } }] : []),
        ],
      },
    ],
    tools: FORMATS.bedrock.tool('weather', city()),
    json: FORMATS.bedrock.json(city()),
    async send(sim, history, extra, stream) {
      const system = [{ text: SYSTEM }, { cachePoint: { type: 'default' } }];
      const input = { modelId: 'm', system, messages: history, inferenceConfig: { temperature: 0.5 }, ...extra };
      const answer = await converse(aws(sim), input, stream);
      const { output, stopReason, usage } = answer;
      const calls = output.message.content.flatMap((block) => block.toolUse ?? []);
      history.push(output.message, {
        role: 'user',
        content: calls.map((call) => ({
          toolResult: { toolUseId: call.toolUseId, content: [{ text: resultFor(call) }] },
        })),
      });
      return { text: textOf(answer), calls, finish: stopReason, usage: [usage.inputTokens, usage.outputTokens] };
    },
  },
};

const baseUrlOf = (api, sim) => (api.startsWith('openai') ? `${sim.url}/v1` : sim.url);
export const providerAt = (api, sim, apiKey) => ({ api, baseUrl: baseUrlOf(api, sim), apiKey });
