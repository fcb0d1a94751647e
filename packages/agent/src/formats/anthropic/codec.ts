import { without } from '../translation/map-objects.ts';
import type { Codec } from '../translation/neutral.ts';
import { address } from './address.ts';
import { anthropicAnswerWriter } from './answer-writer.ts';
import { decodeRequest, hostedTool } from './decode.ts';
import { encodeRequest } from './encode.ts';
import { fitHistory, fitRequest, settings, withoutReasoning } from './fit.ts';

export const anthropicCodec: Codec = {
  address,
  argumentsAreObjects: true,
  // The first two are Vertex's. The others need a beta header, and no header goes to another provider.
  readdress: (body, model) => ({
    ...without(body, 'anthropic_version', 'anthropic_beta', 'context_management', 'speed'),
    model,
  }),
  settings,
  hostedTool,
  withoutReasoning,
  decodeRequest,
  encodeRequest,
  fitHistory,
  fitRequest,
  answerWriter: anthropicAnswerWriter,
};
