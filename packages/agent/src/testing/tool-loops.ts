// One tool loop for each framework and reasoning model. Each takes a simulator, the tool's code and whether to stream,
// and returns the final text. The frameworks' own retries are off, so that only the agent can rescue a step.
import { createAnthropic } from '@ai-sdk/anthropic';
import { createDeepSeek } from '@ai-sdk/deepseek';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { ChatAnthropic } from '@langchain/anthropic';
import { HumanMessage } from '@langchain/core/messages';
import { tool as langchainTool } from '@langchain/core/tools';
import { ChatDeepSeek } from '@langchain/deepseek';
import { ChatGoogleGenerativeAI } from '@langchain/google-genai';
import { ChatOpenAI } from '@langchain/openai';
import { Agent, tool as agentsTool, OpenAIResponsesModel, Runner, setTracingDisabled } from '@openai/agents';
import { generateText, stepCountIs, streamText, tool } from 'ai';
import { z } from 'zod';
import { converse, textOf } from './aws.ts';
import { aws, CONVERSE, FORMATS, KEY, openai, PROMPT } from './clients.ts';

setTracingDisabled(true);

const MAX_STEPS = 6;
const WEATHER = { name: 'weather', description: 'The weather in a city' };
const schema = z.object({ city: z.string() });
const ENCRYPTED = ['reasoning.encrypted_content'];

const gpt = { provider: 'openai', api: 'openai-responses', model: 'gpt-5' };
const manual = { provider: 'anthropic', api: 'anthropic', model: 'claude-sonnet-4-5' };
const adaptive = { provider: 'anthropic', api: 'anthropic', model: 'claude-opus-4-7' };
const gemini = { provider: 'gemini', api: 'gemini', model: 'gemini-3-pro-preview' };
const deepseek = { provider: 'deepseek', api: 'openai-chat', model: 'deepseek-v4-pro' };
const bedrock = { provider: 'bedrock', api: 'bedrock', model: 'us.anthropic.claude-sonnet-4-5-20250929-v1:0' };
const adaptiveOnBedrock = { ...bedrock, model: 'global.anthropic.claude-opus-4-7' };

/** A reasoning model in each format. */
export const REASONING_MODELS = [gpt, adaptive, gemini, deepseek, bedrock];

function aiSdk(source, create, settings) {
  const version = source === gemini ? 'v1beta' : 'v1';
  async function run(sim, execute, stream) {
    const options = {
      model: create({ baseURL: `${sim.url}/${version}`, apiKey: KEY })(source.model),
      prompt: PROMPT,
      tools: { weather: tool({ description: WEATHER.description, inputSchema: schema, execute }) },
      stopWhen: stepCountIs(MAX_STEPS),
      maxRetries: 0,
      providerOptions: settings && { [source.provider]: settings },
    };
    if (!stream) return (await generateText(options)).text;
    const result = streamText({ ...options, onError() {} });
    for await (const part of result.fullStream) if (part.type === 'error') throw part.error;
    return result.text;
  }
  return { source, run };
}

async function joined(chunks) {
  return (await Array.fromAsync(await chunks)).reduce((message, chunk) => message.concat(chunk));
}

function langchain(source, Model, settings) {
  async function run(sim, execute, stream) {
    const weather = langchainTool(execute, { ...WEATHER, schema });
    const model = new Model({ model: source.model, apiKey: KEY, maxRetries: 0, ...settings(sim) }).bindTools([weather]);
    const messages = [new HumanMessage(PROMPT)];
    for (let step = 0; step < MAX_STEPS; step++) {
      const answer = await (stream ? joined(model.stream(messages)) : model.invoke(messages));
      if (answer.tool_calls.length === 0) return answer.text;
      messages.push(answer);
      for (const call of answer.tool_calls) messages.push(await weather.invoke({ ...call, type: 'tool_call' }));
    }
    throw new Error('The loop did not end');
  }
  return { source, run };
}

function agentsSdk(modelSettings) {
  async function run(sim, execute, stream) {
    const agent = new Agent({
      name: 'Forecaster',
      model: new OpenAIResponsesModel(openai(sim, { maxRetries: 0 }), gpt.model),
      modelSettings,
      tools: [agentsTool({ ...WEATHER, parameters: schema, execute })],
    });
    const result = await new Runner({ tracingDisabled: true }).run(agent, PROMPT, { stream, maxTurns: MAX_STEPS });
    if (stream) for await (const _event of result);
    await result.completed;
    return result.finalOutput;
  }
  return { source: gpt, run };
}

function awsSdk(source, thinking) {
  async function run(sim, execute, stream) {
    const client = aws(sim, { maxAttempts: 1 });
    const input = {
      modelId: source.model,
      messages: [...CONVERSE.messages],
      inferenceConfig: { maxTokens: 4096 },
      additionalModelRequestFields: { thinking },
      ...FORMATS.bedrock.tool(WEATHER.name, z.toJSONSchema(schema)),
    };
    for (let step = 0; step < MAX_STEPS; step++) {
      const answer = await converse(client, input, stream);
      const call = answer.output.message.content.find((block) => block.toolUse)?.toolUse;
      if (!call) return textOf(answer);
      const toolResult = { toolUseId: call.toolUseId, content: [{ text: await execute(call.input) }] };
      input.messages.push(answer.output.message, { role: 'user', content: [{ toolResult }] });
    }
    throw new Error('The loop did not end');
  }
  return { source, run };
}

const atV1 = (sim) => ({ configuration: { baseURL: `${sim.url}/v1` } });
const onResponses = (settings) => (sim) => ({ ...atV1(sim), useResponsesApi: true, ...settings });
const thinking = (mode) => (sim) => ({ anthropicApiUrl: sim.url, maxTokens: 4096, thinking: mode });

export const TOOL_LOOPS = {
  'AI SDK, Responses': aiSdk(gpt, createOpenAI),
  'AI SDK, Responses unstored': aiSdk(gpt, createOpenAI, { store: false }),
  'AI SDK, manual thinking': aiSdk(manual, createAnthropic, { thinking: { type: 'enabled', budgetTokens: 2048 } }),
  'AI SDK, adaptive thinking': aiSdk(adaptive, createAnthropic, { thinking: { type: 'adaptive' } }),
  'AI SDK, Gemini 3': aiSdk(gemini, createGoogleGenerativeAI),
  'AI SDK, DeepSeek': aiSdk(deepseek, createDeepSeek),
  'LangChain, Responses': langchain(gpt, ChatOpenAI, onResponses({ reasoning: { effort: 'low', summary: 'auto' } })),
  'LangChain, Responses unstored': langchain(
    gpt,
    ChatOpenAI,
    onResponses({ zdrEnabled: true, modelKwargs: { include: ENCRYPTED } }),
  ),
  'LangChain, manual thinking': langchain(manual, ChatAnthropic, thinking({ type: 'enabled', budget_tokens: 2048 })),
  'LangChain, adaptive thinking': langchain(adaptive, ChatAnthropic, thinking({ type: 'adaptive' })),
  'LangChain, Gemini 3': langchain(gemini, ChatGoogleGenerativeAI, (sim) => ({ baseUrl: sim.url })),
  // ChatDeepSeek never sends `reasoning_content` back, so with thinking on DeepSeek refuses its loop even when healthy.
  'LangChain, DeepSeek without thinking': langchain(deepseek, ChatDeepSeek, (sim) => ({
    ...atV1(sim),
    modelKwargs: { thinking: { type: 'disabled' } },
  })),
  'AWS SDK, manual thinking': awsSdk(bedrock, { type: 'enabled', budget_tokens: 2048 }),
  'AWS SDK, adaptive thinking': awsSdk(adaptiveOnBedrock, { type: 'adaptive' }),
  'Agents SDK, Responses': agentsSdk({ reasoning: { effort: 'low', summary: 'auto' } }),
  'Agents SDK, Responses unstored': agentsSdk({ store: false, providerData: { include: ENCRYPTED } }),
};
