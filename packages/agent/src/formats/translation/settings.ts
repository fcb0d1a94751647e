// Tuning settings are found, moved and left out by their paths, which is all that a format has to say about them.
import { asNumber, asObject, isObject, type JsonObject } from '@faultscope/core';
import { EFFORTS, type NoteAdjusted, type Quirks, SAMPLING, type Setting } from './quirks.ts';

/** Where each setting is in a body, as dotted paths. It is written at the first. */
export type SettingPaths = Readonly<Partial<Record<Setting, readonly string[]>>>;
export type Tuning = Partial<Record<Setting, unknown>>;

/** These values ask for what every model does anyway. */
const DEFAULTS: Tuning = { top_p: 1, presence_penalty: 0, frequency_penalty: 0, verbosity: 'medium' };

export const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Google's APIs take each field in camelCase or snake_case. */
const keyIn = (object: JsonObject, name: string): string => (snakeCase(name) in object ? snakeCase(name) : name);

export function valueAt(body: JsonObject, path: string): unknown {
  return (
    path.split('.').reduce<unknown>((value, name) => asObject(value)[keyIn(asObject(value), name)], body) ?? undefined
  );
}

/** A copy with `value` at `path`. Undefined removes it, and any object that that leaves empty. */
export function withValueAt(body: JsonObject, path: string, value: unknown): JsonObject {
  const [name = '', ...inner] = path.split('.');
  const key = keyIn(body, name);
  const child = inner.length > 0 ? withValueAt(asObject(body[key]), inner.join('.'), value) : value;
  if (child !== undefined && !(inner.length > 0 && isObject(child) && Object.keys(child).length === 0))
    return { ...body, [key]: child };
  const { [key]: _removed, ...rest } = body;
  return rest;
}

/** A body's settings, read and changed by their names. */
export class Settings {
  body: JsonObject;
  readonly #paths: SettingPaths;
  readonly #note: NoteAdjusted;

  constructor(body: JsonObject, paths: SettingPaths, note: NoteAdjusted = () => {}) {
    this.body = body;
    this.#paths = paths;
    this.#note = note;
  }

  pathOf(name: Setting): string | undefined {
    return this.#paths[name]?.find((path) => valueAt(this.body, path) !== undefined);
  }

  get(name: Setting): unknown {
    const path = this.pathOf(name);
    return path && valueAt(this.body, path);
  }

  change(name: Setting, value: unknown): void {
    const path = this.pathOf(name) ?? this.#paths[name]?.[0];
    if (!path || this.get(name) === value) return;
    this.body = withValueAt(this.body, path, value);
    this.#note(name);
    // A setting can stand at two of its paths.
    if (value === undefined) this.change(name, undefined);
  }

  /** Removes every setting from the body, and returns them. */
  takeAll(): Tuning {
    const names = Object.keys(this.#paths) as Setting[];
    const tuning = Object.fromEntries(names.map((name) => [name, this.get(name)]));
    for (const path of Object.values(this.#paths).flat()) this.body = withValueAt(this.body, path, undefined);
    return tuning;
  }

  /** Writes another format's settings. `thinking` means something else in each, so it never carries over. */
  putAll(tuning: Tuning): void {
    for (const [name, value] of Object.entries(tuning) as [Setting, unknown][]) {
      if (value === undefined || value === DEFAULTS[name]) continue;
      const path = name === 'thinking' ? undefined : this.#paths[name]?.[0];
      if (path) this.body = withValueAt(this.body, path, value);
      else this.#note(name);
    }
  }

  /** Leaves out or adapts what the target would refuse. */
  fit(quirks: Quirks): void {
    for (const name of quirks.refuses) {
      if (name in this.#paths) this.change(name as Setting, undefined);
      else if (this.body[name] !== undefined) {
        this.body = withValueAt(this.body, name, undefined);
        this.#note(name);
      }
    }
    const effort = this.get('reasoning_effort');
    if (effort !== undefined) this.change('reasoning_effort', nearestEffort(effort, quirks.efforts));
    const reasons = this.get('reasoning_effort') ?? (quirks.samplingNeedsNoEffort === 'when set' ? 'none' : 'on');
    if (quirks.samplingNeedsNoEffort && reasons !== 'none') for (const name of SAMPLING) this.change(name, undefined);
    if (quirks.oneSampler && this.get('temperature') !== undefined) this.change('top_p', undefined);
    this.#cap('temperature', quirks.maxTemperature);
    this.#cap('max_tokens', quirks.maxOutputTokens);
  }

  #cap(name: Setting, most = Number.POSITIVE_INFINITY): void {
    if ((asNumber(this.get(name)) ?? 0) > most) this.change(name, most);
  }
}

function nearestEffort(effort: unknown, taken: readonly string[]): unknown {
  const wanted = EFFORTS.indexOf(String(effort).toLowerCase());
  if (wanted === -1) return undefined;
  if (taken.includes(EFFORTS[wanted] ?? '')) return effort;
  const distance = (other: string): number => Math.abs(EFFORTS.indexOf(other) - wanted);
  // On a tie the higher wins: `minimal` asks for some reasoning, and `none` is not that.
  return taken.toReversed().toSorted((a, b) => distance(a) - distance(b))[0];
}
