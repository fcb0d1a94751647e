import { createAnthropic } from '@ai-sdk/anthropic';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import Anthropic from '@anthropic-ai/sdk';
import { ConverseStreamCommand } from '@aws-sdk/client-bedrock-runtime';
import { GoogleGenAI } from '@google/genai';
import { generateText, streamText } from 'ai';
import OpenAI from 'openai';
import { bedrock, converse, withBearer } from './aws.ts';

export const KEY = 'key-of-the-app-0123';
export const PROMPT = 'A private question about my medical history';
const messages = [{ role: 'user', content: PROMPT }];

export const openai = (sim, options) => new OpenAI({ baseURL: `${sim.url}/v1`, apiKey: KEY, ...options });
export const anthropic = (sim, options) => new Anthropic({ baseURL: sim.url, apiKey: KEY, ...options });
export const genai = (sim, options) => new GoogleGenAI({ apiKey: KEY, httpOptions: { baseUrl: sim.url, ...options } });
export const aws = (sim, options) => bedrock(sim, { ...withBearer(KEY), ...options });
export const CONVERSE = { modelId: 'm', messages: [{ role: 'user', content: [{ text: PROMPT }] }] };
export const vercelModels = {
  'openai-responses': (sim) => createOpenAI({ baseURL: `${sim.url}/v1`, apiKey: KEY })('m'),
  'openai-chat': (sim) => createOpenAI({ baseURL: `${sim.url}/v1`, apiKey: KEY }).chat('m'),
  anthropic: (sim) => createAnthropic({ baseURL: `${sim.url}/v1`, apiKey: KEY })('m'),
  gemini: (sim) => createGoogleGenerativeAI({ baseURL: `${sim.url}/v1beta`, apiKey: KEY })('m'),
};

/** Each format through its maker's SDK. `extra` is merged into the request; `events` yields the SDK's raw stream. */
export const FORMATS = {
  'openai-chat': {
    ask: async (sim, extra, options) =>
      (await openai(sim, options).chat.completions.create({ model: 'm', messages, ...extra })).choices[0].message
        .content,
    events: (sim, extra, options) =>
      openai(sim, options).chat.completions.create({
        model: 'm',
        messages,
        stream: true,
        stream_options: { include_usage: true },
        ...extra,
      }),
    textOf: (event) => event.choices[0]?.delta.content,
    json: (schema) => ({ response_format: { type: 'json_schema', json_schema: { name: 'out', schema } } }),
    tool: (name, parameters) => ({ tools: [{ type: 'function', function: { name, parameters } }] }),
  },
  'openai-responses': {
    ask: async (sim, extra, options) =>
      (await openai(sim, options).responses.create({ model: 'm', input: PROMPT, ...extra })).output_text,
    events: (sim, extra, options) =>
      openai(sim, options).responses.create({ model: 'm', input: PROMPT, stream: true, ...extra }),
    textOf: (event) => event.type === 'response.output_text.delta' && event.delta,
    json: (schema) => ({ text: { format: { type: 'json_schema', name: 'out', schema, strict: false } } }),
    tool: (name, parameters) => ({ tools: [{ type: 'function', name, parameters, strict: false }] }),
  },
  anthropic: {
    ask: async (sim, extra, options) =>
      (await anthropic(sim, options).messages.create({ model: 'm', max_tokens: 99, messages, ...extra })).content[0]
        ?.text,
    events: (sim, extra, options) =>
      anthropic(sim, options).messages.create({ model: 'm', max_tokens: 99, messages, stream: true, ...extra }),
    textOf: (event) => event.delta?.text,
    json: (schema) => ({ output_config: { format: { type: 'json_schema', schema } } }),
    tool: (name, schema) => ({ tools: [{ name, input_schema: schema }] }),
  },
  gemini: {
    ask: async (sim, config, options) =>
      (await genai(sim, options).models.generateContent({ model: 'm', contents: PROMPT, config })).candidates[0].content
        .parts[0]?.text,
    events: (sim, config, options) =>
      genai(sim, options).models.generateContentStream({ model: 'm', contents: PROMPT, config }),
    textOf: (event) => event.candidates?.[0].content.parts[0]?.text,
    json: (schema) => ({ responseMimeType: 'application/json', responseJsonSchema: schema }),
    tool: (name, parameters) => ({
      tools: [{ functionDeclarations: [{ name, parametersJsonSchema: parameters }] }],
    }),
  },
  bedrock: {
    ask: async (sim, extra, options) =>
      (await converse(aws(sim, options), { ...CONVERSE, ...extra })).output.message.content[0]?.text,
    events: async (sim, { abortSignal, ...extra } = {}, options) =>
      (await aws(sim, options).send(new ConverseStreamCommand({ ...CONVERSE, ...extra }), { abortSignal })).stream,
    textOf: (event) => event.contentBlockDelta?.delta.text,
    json: (schema) => ({
      outputConfig: {
        textFormat: { type: 'json_schema', structure: { jsonSchema: { schema: JSON.stringify(schema) } } },
      },
    }),
    tool: (name, json) => ({ toolConfig: { tools: [{ toolSpec: { name, inputSchema: { json } } }] } }),
  },
};
export const APIS = Object.keys(FORMATS);

/** Reads a stream to its end. `seen` keeps what had arrived if it throws. */
export async function streamed(api, sim, { extra, options, seen = { text: '', events: [] } } = {}) {
  for await (const event of await FORMATS[api].events(sim, extra, options)) {
    seen.events.push(event);
    seen.text += FORMATS[api].textOf(event) || '';
  }
  return seen.text;
}

export const askVercel = async (sim, options) =>
  (await generateText({ model: vercelModels['openai-responses'](sim), prompt: PROMPT, ...options })).text;
export const streamVercel = (api, sim) =>
  streamText({ model: vercelModels[api](sim), prompt: PROMPT, maxOutputTokens: 99 }).text;
