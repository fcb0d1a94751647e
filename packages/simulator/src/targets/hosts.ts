// Where the hosts of OpenAI's chat format differ from OpenAI.
import { type Json, object, objects } from '../json.ts';
import { deepseekThinks, isServedBy } from './models.ts';
import { isSet, type Refusal, type RuleTable } from './target.ts';

const MISTRAL_FIELDS =
  'model messages temperature top_p max_tokens stream stop random_seed metadata response_format tools tool_choice presence_penalty frequency_penalty n prediction parallel_tool_calls prompt_mode reasoning_effort safe_prompt'.split(
    ' ',
  );

const messageWithPart = (body: Json, type: string): number =>
  objects(body.messages).findIndex((message) => objects(message.content).some((part) => part.type === type));

function extraForbidden(places: (string | number)[][]): Refusal | false {
  const msg = 'Extra inputs are not permitted';
  const detail = places.map((place) => ({ type: 'extra_forbidden', loc: ['body', ...place], msg }));
  return (
    places.length > 0 && {
      status: 422,
      message: `${msg}: ${places.map((place) => place.join('.')).join(', ')}`,
      body: { object: 'error', message: { detail }, type: 'invalid_request_error', param: null, code: null },
    }
  );
}

export const mistral: RuleTable = {
  appliesTo: (request) => isServedBy('mistral', request),
  rules: {
    unknownFields: ({ body }) =>
      extraForbidden([
        ...Object.keys(body).flatMap((name) => (MISTRAL_FIELDS.includes(name) ? [] : [[name]])),
        ...objects(body.messages).flatMap((message, index) =>
          'reasoning_content' in message ? [['messages', index, 'assistant', 'reasoning_content']] : [],
        ),
      ]),
    callIds({ body }) {
      const call = objects(body.messages)
        .flatMap((message) => objects(message.tool_calls))
        .find(({ id }) => !/^[a-zA-Z0-9]{9}$/.test(String(id)));
      const message = `Tool call id was ${call?.id} but must be a-z, A-Z, 0-9, with a length of 9.`;
      return (
        call && {
          message,
          body: { object: 'error', message, type: 'invalid_function_call', param: null, code: '3280' },
        }
      );
    },
  },
};

export const deepseek: RuleTable = {
  appliesTo: (request) => isServedBy('deepseek', request),
  rules: {
    reasoningComesBack: (request) =>
      deepseekThinks(request) &&
      objects(request.body.messages).some(
        (message) =>
          message.role === 'assistant' &&
          objects(message.tool_calls).length + objects(request.body.tools).length > 0 &&
          !isSet(message.reasoning_content),
      ) && {
        message: 'The `reasoning_content` in the thinking mode must be passed back to the API.',
        code: 'invalid_request_error',
      },
    forcedTool: (request) =>
      deepseekThinks(request) &&
      (request.body.tool_choice === 'required' || isSet(object(request.body.tool_choice).function)) && {
        message: 'Thinking mode does not support this tool_choice',
        code: 'invalid_request_error',
      },
    documents: ({ body }) =>
      messageWithPart(body, 'file') >= 0 && {
        message: `Failed to deserialize the JSON body into the target type: messages[${messageWithPart(body, 'file')}]: unknown variant \`file\`, expected \`text\``,
        code: 'invalid_request_error',
      },
  },
};

export const groq: RuleTable = {
  appliesTo: ({ api, host }) => api === 'openai-chat' && host === 'groq',
  rules: {
    reasoningContent({ body }) {
      const index = objects(body.messages).findIndex((message) => 'reasoning_content' in message);
      return (
        index >= 0 && {
          message: `'messages.${index}' : for 'role:assistant' the following must be satisfied[('messages.${index}' : property 'reasoning_content' is unsupported)]`,
        }
      );
    },
    documents: ({ body }) =>
      messageWithPart(body, 'file') >= 0 && {
        message: `'messages.${messageWithPart(body, 'file')}.content' : value is not one of the allowed values ['text','image_url']`,
      },
  },
};

export const azure: RuleTable = {
  appliesTo: ({ host }) => host === 'azure',
  rules: {
    apiVersion: ({ url }) =>
      /\/openai\/(?!v1\/)/.test(url) &&
      !/[?&]api-version=[^&]/.test(url) && {
        status: 404,
        message: 'Resource not found: the path needs an api-version.',
        body: { error: { code: '404', message: 'Resource not found' } },
      },
  },
};
