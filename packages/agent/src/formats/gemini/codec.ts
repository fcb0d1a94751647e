import { asArray, asNumber, asObject, asString, isObject, type JsonObject, parseJson } from '@faultscope/core';
import {
  argumentsOf,
  inlineImage,
  NO_ARGUMENTS,
  partsOfType,
  readStop,
  requireToolNames,
  startingWithUser,
  textOnly,
  textPart,
} from '../translation/conversation.ts';
import { decline, declineKind, declineOthers, declineTuning } from '../translation/decline.ts';
import type { Codec, NeutralRequest, Part, ToolUse, Turn } from '../translation/neutral.ts';
import { address, streamsAnArray } from './address.ts';
import { geminiAnswerWriter, UNSIGNED } from './answer-writer.ts';
import { schemaIn } from './format.ts';

const MAX_STOP_SEQUENCES = 5;

function camelCased(value: unknown): JsonObject {
  return Object.fromEntries(
    Object.entries(asObject(value)).map(([name, child]) => [
      name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
      child,
    ]),
  );
}

const listOf = (value: unknown): JsonObject[] => [value ?? []].flat().map(camelCased);

function providerState(body: JsonObject): string | undefined {
  const parts = listOf(body.contents).flatMap((content) => listOf(content.parts));
  if (parts.some((part) => part.thoughtSignature && part.thoughtSignature !== UNSIGNED)) return 'signed reasoning';
  if (parts.some((part) => part.fileData)) return 'a file id';
  return listOf(body.tools).some((tool) => Object.keys(tool).some((name) => name !== 'functionDeclarations'))
    ? 'a hosted tool'
    : undefined;
}

/** Calls need not have ids here: a result then belongs to the earliest unanswered call of its name. */
function partReader(): (part: JsonObject) => Part {
  const unanswered: ToolUse[] = [];
  let calls = 0;
  return (part) => {
    if (part.text !== undefined) return textPart(part.thought ? '' : part.text);
    const { mimeType, data } = camelCased(part.inlineData);
    if (String(mimeType).startsWith('image/')) return { type: 'image', url: `data:${mimeType};base64,${data}` };
    const { id, name, args, response, parts } = asObject(part.functionCall ?? part.functionResponse);
    if (part.functionCall) {
      const call: ToolUse = {
        type: 'call',
        id: asString(id) ?? `call_${calls++}`,
        name: String(name),
        arguments: JSON.stringify(args ?? {}),
      };
      unanswered.push(call);
      return call;
    }
    if (!part.functionResponse || parts) return declineKind('content part', Object.keys(part)[0]);
    const call =
      unanswered.find((candidate) => candidate.id === id) ?? unanswered.find((candidate) => candidate.name === name);
    if (call) unanswered.splice(unanswered.indexOf(call), 1);
    return { type: 'result', id: call?.id ?? '', text: JSON.stringify(response ?? {}) };
  };
}

function readToolChoice(toolConfig: unknown): NeutralRequest['toolChoice'] {
  const { mode, allowedFunctionNames } = camelCased(camelCased(toolConfig).functionCallingConfig);
  const names = asArray(allowedFunctionNames);
  const choice = String(mode).toUpperCase();
  if (names.length > 0)
    return names.length === 1 && choice === 'ANY' ? { name: String(names[0]) } : decline('a list of allowed functions');
  return choice === 'ANY' ? 'required' : choice === 'NONE' ? 'none' : undefined;
}

const decodeRequest: Codec['decodeRequest'] = (body) => {
  const { contents, systemInstruction, tools, toolConfig, generationConfig, ...rest } = camelCased(body);
  const config = camelCased(generationConfig);
  const {
    responseMimeType = 'text/plain',
    maxOutputTokens,
    stopSequences,
    candidateCount,
    thinkingConfig,
    ...others
  } = config;
  const { temperature, topP, topK, seed, presencePenalty, frequencyPenalty, ...otherConfig } = others;
  const { thinkingLevel, thinkingBudget } = camelCased(thinkingConfig);
  const unusual = {
    candidateCount: Number(candidateCount) > 1,
    responseMimeType: !/^(text\/plain|application\/json)$/.test(String(responseMimeType)),
  };
  declineOthers({ ...rest, ...otherConfig, ...unusual }, [
    'model',
    'labels',
    'serviceTier',
    'responseSchema',
    'responseJsonSchema',
  ]);
  const readPart = partReader();
  const schema = schemaIn(config, 'responseJsonSchema', 'responseSchema');
  return {
    system: [textOnly(listOf(asObject(systemInstruction).parts).map(readPart), 'the system prompt')],
    turns: listOf(contents).map(({ role, parts }) => ({
      role: role === 'model' ? 'assistant' : 'user',
      parts: listOf(parts).map(readPart),
    })),
    tools: listOf(tools)
      .flatMap((tool) => listOf(tool.functionDeclarations))
      .map((tool) => ({
        name: String(tool.name),
        description: asString(tool.description),
        schema: asObject(schemaIn(tool, 'parametersJsonSchema', 'parameters') ?? NO_ARGUMENTS),
      })),
    toolChoice: readToolChoice(toolConfig),
    oneToolAtATime: false,
    json: responseMimeType === 'application/json' ? { schema: isObject(schema) ? schema : undefined } : undefined,
    maxTokens: asNumber(maxOutputTokens),
    stop: readStop(stopSequences),
    // A budget of 0 is no thinking and -1 is the model's own choice: neither asks anything of another model.
    tuning: {
      temperature,
      topP,
      topK,
      seed,
      presencePenalty,
      frequencyPenalty,
      effort: asString(thinkingLevel)?.toLowerCase(),
      thinking: Number(thinkingBudget) > 0,
    },
  };
};

function writeTurns(turns: Turn[]): JsonObject[] {
  const names = new Map(turns.flatMap((turn) => partsOfType(turn, 'call')).map((call) => [call.id, call.name]));
  const writePart = (part: Part): JsonObject => {
    if (part.type === 'text') return { text: part.text };
    if (part.type === 'call')
      return { functionCall: { name: part.name, args: argumentsOf(part) }, thoughtSignature: UNSIGNED };
    if (part.type === 'result')
      return {
        functionResponse: {
          name: names.get(part.id),
          response: { [part.isError ? 'error' : 'output']: parseJson(part.text) ?? part.text },
        },
      };
    const { mediaType, data } = inlineImage(part) ?? decline('an image given by its URL');
    return { inlineData: { mimeType: mediaType, data } };
  };
  return startingWithUser(turns).map(({ role, parts }) => ({
    role: role === 'assistant' ? 'model' : 'user',
    parts: parts.map(writePart),
  }));
}

const withoutDialect = ({ $schema: _dialect, ...schema }: JsonObject): JsonObject => schema;

const encodeRequest: Codec['encodeRequest'] = (request) => {
  const { system, tools, toolChoice = 'auto', json, stop } = request;
  const { temperature, topP, topK, seed, presencePenalty, frequencyPenalty, effort, ...rest } = request.tuning;
  declineTuning({ ...rest, effort: /^(minimal|low|medium|high)$/.test(String(effort)) ? undefined : effort });
  requireToolNames(request, /^[a-zA-Z_][\w.:-]{0,127}$/);
  if (stop.length > MAX_STOP_SEQUENCES) decline(`more than ${MAX_STOP_SEQUENCES} stop sequences`);
  if (request.oneToolAtATime && tools.length > 0) decline('a ban on parallel tool calls');
  const functionCallingConfig =
    typeof toolChoice === 'object'
      ? { mode: 'ANY', allowedFunctionNames: [toolChoice.name] }
      : { mode: toolChoice === 'required' ? 'ANY' : toolChoice.toUpperCase() };
  return {
    systemInstruction: system.length > 0 ? { parts: [{ text: system.join('\n\n') }] } : undefined,
    contents: writeTurns(request.turns),
    ...(tools.length > 0 && {
      tools: [
        {
          functionDeclarations: tools.map(({ name, description, schema }) => ({
            name,
            description,
            parametersJsonSchema: withoutDialect(schema),
          })),
        },
      ],
      toolConfig: { functionCallingConfig },
    }),
    generationConfig: {
      ...(json && {
        responseMimeType: 'application/json',
        responseJsonSchema: json.schema && withoutDialect(json.schema),
      }),
      maxOutputTokens: request.maxTokens,
      stopSequences: stop.length > 0 ? stop : undefined,
      temperature,
      topP,
      topK,
      seed,
      // Some models refuse these fields even at zero.
      presencePenalty: presencePenalty || undefined,
      frequencyPenalty: frequencyPenalty || undefined,
      thinkingConfig: effort ? { thinkingLevel: String(effort).toUpperCase() } : undefined,
    },
  };
};

export const geminiCodec: Codec = {
  address,
  argumentsAreObjects: true,
  readdress: ({ model: _model, ...body }) => body,
  unwritable: (request) => (streamsAnArray(request) ? 'a stream without `alt=sse`' : undefined),
  providerState,
  decodeRequest,
  encodeRequest,
  answerWriter: geminiAnswerWriter,
};
