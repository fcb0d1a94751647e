const SOURCE = Symbol('source');

/**
 * Gives what adds fields to an object that are worked out from a source when they are read, and are copied like plain
 * data. The getters are shared: one made per call goes to V8's old space, and keeps the call alive until a full collection.
 */
export function lazyFields<Source, Fields>(
  readers: { [Name in keyof Fields]: (source: Source) => Fields[Name] },
): <Holder extends object>(holder: Holder, source: Source) => Holder & Fields {
  const getters: PropertyDescriptorMap = {};
  for (const [name, read] of Object.entries<(source: Source) => unknown>(readers)) {
    getters[name] = {
      enumerable: true,
      get(this: { [SOURCE]: Source }) {
        return read(this[SOURCE]);
      },
    };
  }
  return (holder, source) =>
    Object.defineProperties(Object.defineProperty(holder, SOURCE, { value: source }), getters) as typeof holder &
      Fields;
}
