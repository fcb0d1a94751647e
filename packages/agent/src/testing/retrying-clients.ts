import { ChatAnthropic } from '@langchain/anthropic';
import { ChatGoogleGenerativeAI } from '@langchain/google-genai';
import { ChatOpenAI } from '@langchain/openai';
import { OpenRouter } from '@openrouter/sdk';
import { askVercel, FORMATS, KEY, PROMPT } from './clients.ts';

const defined = (options) => Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
const langChain = async (Model, options) =>
  (await new Model({ model: 'm', apiKey: KEY, ...defined(options) }).invoke(PROMPT)).text;
const attemptsOf = (maxRetries) => (maxRetries === undefined ? {} : { attempts: maxRetries + 1 });

/**
 * Each client that retries above fetch. `ask` takes `{ maxRetries, timeout }` and ignores what its client has no
 * setting for; `retries` is its default.
 */
export const RETRYING_CLIENTS = {
  openai: { retries: 2, marks: true, ask: (sim, options = {}) => FORMATS['openai-chat'].ask(sim, {}, options) },
  anthropic: { retries: 2, marks: true, ask: (sim, options = {}) => FORMATS.anthropic.ask(sim, {}, options) },
  ai: { retries: 2, ask: (sim, { maxRetries } = {}) => askVercel(sim, { maxRetries }) },
  'langchain openai': {
    retries: 6,
    ask: (sim, options) => langChain(ChatOpenAI, { configuration: { baseURL: `${sim.url}/v1` }, ...options }),
  },
  'langchain anthropic': {
    retries: 6,
    ask: (sim, { maxRetries, timeout } = {}) =>
      langChain(ChatAnthropic, { anthropicApiUrl: sim.url, maxRetries, clientOptions: { timeout } }),
  },
  'langchain gemini': {
    retries: 6,
    ask: (sim, { maxRetries } = {}) => langChain(ChatGoogleGenerativeAI, { baseUrl: sim.url, maxRetries }),
  },
  aws: {
    retries: 2,
    marks: true,
    ask: (sim, { maxRetries = 2 } = {}) => FORMATS.bedrock.ask(sim, {}, { maxAttempts: maxRetries + 1 }),
  },
  'genai with retryOptions': {
    retries: 4,
    ask: (sim, { maxRetries } = {}) => FORMATS.gemini.ask(sim, {}, { retryOptions: attemptsOf(maxRetries) }),
  },
};

/** It retries for an hour unless it is given a limit, and that is in time, not in tries. */
export async function askOpenRouter(sim, maxElapsedTime) {
  const backoff = { initialInterval: 500, maxInterval: 60_000, exponent: 1.5, maxElapsedTime };
  const retryConfig = { strategy: 'backoff', backoff, retryConnectionErrors: true };
  const client = new OpenRouter({ apiKey: KEY, serverURL: `${sim.url}/v1`, retryConfig });
  return client.chat.send({ chatRequest: { model: 'm', messages: [{ role: 'user', content: PROMPT }] } });
}
