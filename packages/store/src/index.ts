// Nothing here loads an engine, so the dashboard can bundle it. Connecting is in `@faultscope/store/open`.

export * from './alerts/measure.ts';
export * from './alerts/model.ts';
export * from './alerts/records.ts';
export * from './dashboard-context.ts';
export { type Database, QueryLimitError } from './database.ts';
export * from './filters.ts';
export * from './queries/calls.ts';
export * from './queries/decisions.ts';
export * from './queries/drift.ts';
export * from './queries/drift-series.ts';
export * from './queries/facets.ts';
export * from './queries/failure-series.ts';
export * from './queries/impact.ts';
export * from './queries/incident-detail.ts';
export * from './queries/incidents.ts';
export * from './queries/last-call-time.ts';
export * from './queries/latency.ts';
export * from './queries/matrix.ts';
export * from './queries/operations.ts';
export * from './queries/overview.ts';
export { bucketMsFor } from './queries/rollup.ts';
export * from './queries/services.ts';
export * from './queries/spend.ts';
export * from './queries/summary.ts';
export * from './queries/trace.ts';
export * from './stored-call.ts';
export { type SpanBatch, WriterBusyError } from './write/span-writer.ts';
