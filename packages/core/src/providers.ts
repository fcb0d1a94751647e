import { LruCache } from './lru-cache.ts';

export const WIRE_APIS = ['openai-chat', 'openai-responses', 'anthropic', 'gemini', 'bedrock'] as const;
export type WireApi = (typeof WIRE_APIS)[number];

export interface KnownProvider {
  name: string;
  host: RegExp;
  /** The name in the OTel GenAI conventions, where it differs from ours. */
  otelName?: string;
  /** The provider's id in the price and context-window data, where it differs from our name. */
  catalogId?: string;
  /** These three make the provider usable as a fallback target with no entry in `providers`. */
  api?: WireApi;
  baseUrl?: string;
  keyVariables?: readonly string[];
  /** The variable through which the provider's SDK is pointed elsewhere. */
  urlVariable?: string;
  /** For an AWS service, which has an address in each region and takes a SigV4 signature in place of a key. */
  aws?: { service: string; urlIn(region: string): string };
}

function compatible(name: string, host: RegExp, baseUrl: string, keyVariable: string): KnownProvider {
  return { name, host, api: 'openai-chat', baseUrl, keyVariables: [keyVariable] };
}

export const KNOWN_PROVIDERS: readonly KnownProvider[] = [
  {
    ...compatible('openai', /(^|\.)api\.openai\.com$/, 'https://api.openai.com/v1', 'OPENAI_API_KEY'),
    urlVariable: 'OPENAI_BASE_URL',
  },
  {
    name: 'anthropic',
    host: /^api\.anthropic\.com$/,
    api: 'anthropic',
    baseUrl: 'https://api.anthropic.com',
    keyVariables: ['ANTHROPIC_API_KEY'],
    urlVariable: 'ANTHROPIC_BASE_URL',
  },
  {
    name: 'gemini',
    host: /^generativelanguage\.googleapis\.com$/,
    otelName: 'gcp.gemini',
    catalogId: 'google',
    api: 'gemini',
    baseUrl: 'https://generativelanguage.googleapis.com',
    keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'],
    urlVariable: 'GOOGLE_GEMINI_BASE_URL',
  },
  {
    name: 'azure',
    host: /\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)$|\.api\.cognitive\.microsoft\.com$/,
    otelName: 'azure.ai.openai',
    api: 'openai-chat',
    keyVariables: ['AZURE_OPENAI_API_KEY'],
    urlVariable: 'AZURE_OPENAI_ENDPOINT',
  },
  { name: 'vertex', host: /aiplatform\.(\w+\.rep\.)?googleapis\.com$/, otelName: 'gcp.vertex_ai', catalogId: 'google' },
  {
    name: 'bedrock',
    host: /^(vpce-[\w-]+\.)?bedrock[\w-]*\..*\.(amazonaws\.com|api\.aws)$/,
    otelName: 'aws.bedrock',
    catalogId: 'aws',
    api: 'bedrock',
    keyVariables: ['AWS_BEARER_TOKEN_BEDROCK'],
    urlVariable: 'AWS_ENDPOINT_URL_BEDROCK_RUNTIME',
    aws: { service: 'bedrock', urlIn: (region) => `https://bedrock-runtime.${region}.amazonaws.com` },
  },
  {
    ...compatible('mistral', /\.mistral\.ai$/, 'https://api.mistral.ai/v1', 'MISTRAL_API_KEY'),
    otelName: 'mistral_ai',
  },
  {
    ...compatible('xai', /(^|\.)api\.x\.ai$/, 'https://api.x.ai/v1', 'XAI_API_KEY'),
    otelName: 'x_ai',
    catalogId: 'x-ai',
  },
  compatible('groq', /^api\.groq\.com$/, 'https://api.groq.com/openai/v1', 'GROQ_API_KEY'),
  compatible('deepseek', /^api\.deepseek\.com$/, 'https://api.deepseek.com', 'DEEPSEEK_API_KEY'),
  compatible('openrouter', /(^|\.)openrouter\.ai$/, 'https://openrouter.ai/api/v1', 'OPENROUTER_API_KEY'),
  compatible('together', /^api\.together\.(xyz|ai)$/, 'https://api.together.xyz/v1', 'TOGETHER_API_KEY'),
  compatible('fireworks', /^api\.fireworks\.ai$/, 'https://api.fireworks.ai/inference/v1', 'FIREWORKS_API_KEY'),
  compatible('cerebras', /^api\.cerebras\.ai$/, 'https://api.cerebras.ai/v1', 'CEREBRAS_API_KEY'),
  compatible('perplexity', /^api\.perplexity\.ai$/, 'https://api.perplexity.ai', 'PERPLEXITY_API_KEY'),
  compatible('sambanova', /^api\.sambanova\.ai$/, 'https://api.sambanova.ai/v1', 'SAMBANOVA_API_KEY'),
  { name: 'cohere', host: /^api\.cohere\.(com|ai)$/ },
  { name: 'vercel', host: /^ai-gateway\.vercel\.sh$/ },
  { name: 'ollama', host: /^ollama\.com$|:11434$/ },
];

export function knownProviderNamed(name: string): KnownProvider | undefined {
  return KNOWN_PROVIDERS.find((provider) => provider.name === name);
}

/** The AWS service whose format this is, if any. */
export function awsServiceOf(api: WireApi | undefined): KnownProvider['aws'] {
  return KNOWN_PROVIDERS.find((provider) => provider.aws && provider.api === api)?.aws;
}

const namesOfHosts = new LruCache((host) => KNOWN_PROVIDERS.find((provider) => provider.host.test(host))?.name, 200);

/** A provider's short name, else the host itself. */
export function providerNameForHost(host: string): string {
  return namesOfHosts.get(host) ?? host;
}
