export { ERROR_KINDS, FAILURE_KINDS, type Reply } from './reply.ts';
export { SCENARIOS } from './scenarios.ts';
export { DEFAULT_TEXT, type RecordedRequest, type Responder, Simulator } from './simulator.ts';
