export function quantile(values, share) {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
export const median = (values) => quantile(values, 0.5);

const shuffled = (items) =>
  items
    .map((item) => [Math.random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);

/** Takes a sample of each variant in every round, in random order, so that the machine's moods hit them alike. */
export async function interleave(variants, { rounds, warmUp = 0 }, sample) {
  const samples = Object.fromEntries(Object.keys(variants).map((name) => [name, []]));
  for (let round = -warmUp; round < rounds; round++) {
    for (const [name, variant] of shuffled(Object.entries(variants))) {
      const value = await sample(variant, name);
      if (round >= 0) samples[name].push(value);
    }
  }
  return samples;
}

/** The median of the differences from `base`, round by round, and its 95% confidence interval. */
export function added(samples, base, digits = 0) {
  const differences = samples.map((value, round) => value - base[round]);
  const margin = 0.98 / Math.sqrt(differences.length);
  const [value, low, high] = [0.5, Math.max(0, 0.5 - margin), 0.5 + margin].map((share) =>
    quantile(differences, share),
  );
  return { value, text: `${value.toFixed(digits)} (${low.toFixed(digits)} to ${high.toFixed(digits)})` };
}

/** The same by means, for CPU: garbage collections fall in only some rounds, and a median would leave them out. */
export function addedOnAverage(samples, base) {
  const differences = samples.map((value, round) => value - base[round]);
  const value = mean(differences);
  const margin = 1.96 * Math.sqrt(mean(differences.map((each) => (each - value) ** 2)) / (differences.length - 1));
  return { value, text: `${value.toFixed(0)} ± ${margin.toFixed(0)}` };
}

export async function timed(run) {
  const start = performance.now();
  const result = await run();
  return { ms: performance.now() - start, result };
}

export function cpuMicros() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

export function inParallel(workers, total, run) {
  let next = 0;
  const work = async () => {
    while (next < total) await run(next++);
  };
  return Promise.all(Array.from({ length: workers }, work));
}

export function printTable(title, rows) {
  const columns = Object.keys(rows[0]);
  const lines = [columns, columns.map(() => '---'), ...rows.map((row) => columns.map((column) => row[column] ?? ''))];
  console.log(`\n${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}
