// Numbers and times in messages and reports, which are read outside any browser.

export const formatPercent = (share: number): string => `${Number((share * 100).toFixed(1))}%`;
export const formatSeconds = (ms: number): string => `${Number((ms / 1000).toFixed(1))} s`;
export const formatUtc = (time: number | string): string =>
  `${new Date(time).toISOString().slice(0, 19).replace('T', ' ')} UTC`;

export function formatSpan(ms: number): string {
  if (ms < 60_000) return formatSeconds(ms);
  const [amount, unit] =
    ms < 7_200_000 ? [ms / 60_000, 'min'] : ms < 172_800_000 ? [ms / 3_600_000, 'h'] : [ms / 86_400_000, 'days'];
  return `${Number(amount.toFixed(1))} ${unit}`;
}

export function formatDollars(dollars: number): string {
  return `$${dollars > 0 && dollars < 0.01 ? Number(dollars.toPrecision(2)) : dollars.toFixed(2)}`;
}
