import { type Json, object, objects } from '../json.ts';
import { firstBroken, hasOtherKeys, outside, sameItems, schemasIn } from './rule.ts';

const namesIn = (content: Json | undefined, kind: string): unknown[] =>
  objects(content?.parts).flatMap((part) => (part[kind] ? [object(part[kind]).name] : []));

export function geminiRefusal(request: Json): string | undefined {
  const contents = objects(request.contents);
  const parts = contents.flatMap((content) => objects(content.parts));
  const config = object(request.generationConfig);
  const functions = objects(request.tools).flatMap((tool) => objects(tool.functionDeclarations));
  const inDialect = [config.responseSchema, ...functions.map((tool) => tool.parameters)].flatMap(schemasIn);
  return firstBroken({
    'The payload has an unknown name.': hasOtherKeys(
      request,
      'model contents systemInstruction system_instruction tools toolConfig generationConfig safetySettings cachedContent labels serviceTier',
    ),
    'contents and their parts must not be empty.':
      contents.length === 0 || contents.some((content) => objects(content.parts).length === 0),
    'A role must be user or model.': contents.some(({ role = 'user' }) => role !== 'user' && role !== 'model'),
    'A function call must follow a user turn.': namesIn(contents[0], 'functionCall').length > 0,
    'Each function call needs one response in the next turn.': [...contents, {}].some(
      (content, index) =>
        !sameItems(namesIn(contents[index - 1], 'functionCall'), namesIn(content, 'functionResponse')),
    ),
    'A function response must be an object.': parts.some(
      (part) =>
        part.functionResponse &&
        object(object(part.functionResponse).response) !== object(part.functionResponse).response,
    ),
    'inlineData needs a mimeType and bare base64.': parts.some(
      (part) =>
        part.inlineData && (!object(part.inlineData).mimeType || /^data:/.test(String(object(part.inlineData).data))),
    ),
    'A function name must start with a letter or an underscore.': functions.some(
      (tool) => !/^[a-zA-Z_][\w.:-]{0,127}$/.test(String(tool.name)),
    ),
    'A schema in this dialect has an unknown name.': inDialect.some(
      (schema) => 'additionalProperties' in schema || '$schema' in schema || '$ref' in schema,
    ),
    'An output schema needs the JSON mime type.':
      (config.responseSchema || config.responseJsonSchema) && config.responseMimeType === undefined,
    'temperature must be from 0 to 2.': outside(config.temperature, 0, 2),
    'stopSequences takes at most 5 entries.': objects(config.stopSequences).length > 5,
  });
}
