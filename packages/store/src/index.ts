// Nothing here loads an engine, so the dashboard can bundle it. Connecting is in `@faultscope/store/open`.
export * from './dashboard-context.ts';
export { type Database, QueryTimeoutError } from './database.ts';
export * from './filters.ts';
export * from './queries/calls.ts';
export * from './queries/facets.ts';
export * from './queries/failure-series.ts';
export * from './queries/last-call-time.ts';
export * from './queries/matrix.ts';
export { bucketMsFor } from './queries/rollup.ts';
export * from './queries/summary.ts';
export * from './queries/trace.ts';
export * from './stored-call.ts';
export { type SpanBatch, WriterBusyError } from './write/span-writer.ts';
