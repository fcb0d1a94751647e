export type { HeaderStyle, Limits, Rate } from './limits/options.ts';
export type { Outage } from './outage.ts';
export type { RecordedRequest } from './recorded-request.ts';
export { ERROR_KINDS, FAILURE_KINDS, type FailureKind, type Reply } from './reply.ts';
export { SCENARIOS } from './scenarios.ts';
export { DEFAULT_TEXT, type Responder, Simulator } from './simulator.ts';
export type { Host } from './targets/target.ts';
