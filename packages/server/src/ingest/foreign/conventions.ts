// Where other instrumentation puts each fact: OTel GenAI (new, then old; OpenLLMetry follows it), OpenInference, the AI SDK.
// The first attribute that is present wins.

export const ATTRIBUTE_NAMES = {
  provider: ['gen_ai.provider.name', 'gen_ai.system', 'llm.provider', 'llm.system', 'ai.model.provider'],
  requestedModel: ['gen_ai.request.model', 'ai.model.id'],
  responseModel: ['gen_ai.response.model', 'llm.model_name', 'embedding.model_name', 'ai.response.model'],
  responseId: ['gen_ai.response.id', 'ai.response.id'],
  requestId: ['anthropic.request.id', 'aws.request_id'],
  operation: ['llm.operation', 'ai.telemetry.functionId', 'traceloop.workflow.name'],
  finishReason: [
    'gen_ai.response.finish_reasons',
    'llm.finish_reason',
    'ai.response.finishReason',
    'gen_ai.completion.0.finish_reason',
  ],
  inputTokens: [
    'gen_ai.usage.input_tokens',
    'gen_ai.usage.prompt_tokens',
    'llm.token_count.prompt',
    'ai.usage.inputTokens',
    'ai.usage.promptTokens',
    'ai.usage.tokens',
  ],
  outputTokens: [
    'gen_ai.usage.output_tokens',
    'gen_ai.usage.completion_tokens',
    'llm.token_count.completion',
    'ai.usage.outputTokens',
    'ai.usage.completionTokens',
  ],
  cacheReadTokens: [
    'gen_ai.usage.cache_read.input_tokens',
    'gen_ai.usage.cache_read_input_tokens',
    'llm.token_count.prompt_details.cache_read',
    'ai.usage.cachedInputTokens',
  ],
  cacheWriteTokens: [
    'gen_ai.usage.cache_write.input_tokens',
    'gen_ai.usage.cache_creation.input_tokens',
    'gen_ai.usage.cache_creation_input_tokens',
    'llm.token_count.prompt_details.cache_write',
  ],
  streaming: ['gen_ai.request.stream', 'llm.is_streaming'],
  status: ['http.response.status_code'],
} as const;

/** The attribute that says what kind of span it is, and the values that mean one request to a model. Agents, steps and tools are not calls. */
export const CALL_KINDS: readonly (readonly [attribute: string, RegExp])[] = [
  ['openinference.span.kind', /^(llm|embedding)$/i],
  ['ai.operationId', /\.do(Generate|Stream|Embed)$/],
  ['gen_ai.operation.name', /^(chat|text_completion|generate_content|embeddings)$/],
  ['llm.request.type', /^(chat|completion|embedding)$/],
];

/** Attributes that hold prompts or answers. They are read only to take their echoes out of an error's message. */
export const CONTENT_ATTRIBUTE =
  /^((in|out)put\.value|llm\.(\w+_messages|prompts)|gen_ai\.(prompt|completion|input|output|system_instructions)|ai\.(prompt|value|response\.(text|object))|embedding\.embeddings)/;

/** Names that neither we nor the current OTel conventions use. */
export const PROVIDER_ALIASES: readonly (readonly [RegExp, string])[] = [
  [/vertex/, 'vertex'],
  [/^az(ure)?\b/, 'azure'],
  [/^(google|gcp\.gen_ai)/, 'gemini'],
  [/^(aws|amazon)/, 'bedrock'],
  [/^mistral/, 'mistral'],
];
