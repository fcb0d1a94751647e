/** Values made on first use. Tenants' keys, refreshed tokens and schemas are without number, so the least recently used go. */
export class LruCache<Value> {
  readonly #entries = new Map<string, Value>();
  readonly #create: (key: string) => Value;
  readonly #limit: number;
  #newestKey: string | undefined;

  constructor(create: (key: string) => Value, limit = 5000) {
    this.#create = create;
    this.#limit = limit;
  }

  get(key: string): Value {
    const known = this.#entries.get(key);
    if (known !== undefined && key === this.#newestKey) return known;
    const value = known === undefined ? this.#create(key) : known;
    // A Map keeps insertion order, so its first key is the one that was used longest ago.
    this.#entries.delete(key);
    if (this.#entries.size >= this.#limit) this.#entries.delete(this.#entries.keys().next().value ?? '');
    this.#entries.set(key, value);
    this.#newestKey = key;
    return value;
  }
}
