/** Values made on first use. Tenants' keys, refreshed tokens and schemas are without number, so the oldest entries go. */
export class BoundedMap<Value> {
  readonly #entries = new Map<string, Value>();
  readonly #create: (key: string) => Value;
  readonly #limit: number;

  constructor(create: (key: string) => Value, limit = 5000) {
    this.#create = create;
    this.#limit = limit;
  }

  get(key: string): Value {
    const known = this.#entries.get(key);
    if (known !== undefined) return known;
    if (this.#entries.size >= this.#limit) this.#entries.delete(this.#entries.keys().next().value ?? '');
    const value = this.#create(key);
    this.#entries.set(key, value);
    return value;
  }
}
