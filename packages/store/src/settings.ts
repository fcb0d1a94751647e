export type Settings = Record<string, number | string>;

/** A row of `system.settings`: what the user's profile gives a setting, and how far a query may change it. */
export interface ProfileSetting {
  name: string;
  value: string;
  min: string | null;
  max: string | null;
  readonly: number;
}

/** By name. It lists every setting that this version of ClickHouse knows. */
export type Profile = ReadonlyMap<string, ProfileSetting>;

export const MAX_QUERY_SECONDS = 20;
/** A profile may lower or lock these. */
const QUERY_LIMITS = {
  max_execution_time: MAX_QUERY_SECONDS,
  max_memory_usage: 2 ** 30,
  // Each compilation to machine code takes about 30 ms, and at 100 million calls no page was faster for it.
  compile_expressions: 0,
  compile_aggregate_expressions: 0,
  compile_sort_description: 0,
};

export const QUERY_SETTINGS: Settings = {
  ...QUERY_LIMITS,
  output_format_json_quote_64bit_integers: 0,
  prefer_column_name_to_alias: 1,
  apply_mutations_on_fly: 0,
};

/** Leaves out the rows whose deletion has not been carried out yet. */
export const WITHOUT_DELETED: Settings = { apply_mutations_on_fly: 1 };

/**
 * ClickHouse Cloud may send each request to another replica, which by default answers from the parts that it knows of.
 * This makes it catch up first, so a look-up sees the last insert. A single node ignores it.
 */
export const READ_LATEST: Settings = { select_sequential_consistency: 1 };

/** ClickHouse Cloud by default does not wait for an ALTER, and the next statement may need it on any replica. */
export const ALTER_SETTINGS: Settings = { alter_sync: 2 };

export const INSERT_SETTINGS: Settings = {
  async_insert: 0,
  max_partitions_per_insert_block: 0,
  // ClickHouse's own deduplication is off: after a crash it has dropped a batch that was never stored.
  // Since 26.2 the second of these overrides the first.
  insert_deduplicate: 0,
  deduplicate_insert: "'disable'",
};

/** The lower of our limit and the profile's, in which 0 means none. */
function lowerLimit(ours: number, { value, min, max, readonly }: ProfileSetting): number {
  if (readonly) return Number(value);
  return Math.max(Number(min), Math.min(ours, Number(value) || ours, Number(max) || ours));
}

/** `wanted` within the profile's limits, and without the settings that this version of ClickHouse lacks. */
export function withinProfile(wanted: Settings, profile: Profile | undefined): Settings {
  if (!profile) return wanted;
  return Object.fromEntries(
    Object.entries(wanted).flatMap(([name, value]) => {
      const setting = profile.get(name);
      if (!setting) return [];
      return [[name, name in QUERY_LIMITS ? lowerLimit(Number(value), setting) : value]];
    }),
  );
}

export const settingsClause = (settings: Settings): string =>
  `SETTINGS ${Object.entries(settings)
    .map(([name, value]) => `${name} = ${value}`)
    .join(', ')}`;
