/** In the viewer's zone, so only the browser can call it. */
export function formatTime(
  time: number,
  parts: { year?: boolean; date?: boolean; clock?: boolean; seconds?: boolean; zone?: boolean },
): string {
  return new Intl.DateTimeFormat('en-US', {
    ...(parts.year && { year: 'numeric' }),
    ...(parts.date && { month: 'short', day: 'numeric' }),
    ...(parts.clock !== false && { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' }),
    ...(parts.seconds && { second: '2-digit' }),
    ...(parts.zone && { timeZoneName: 'short' }),
  }).format(time);
}

/** A range with no `to` runs up to now. Years and seconds show only where they are needed to tell its ends. */
export function formatRange(from: number, to: number | undefined, now: number): string {
  const year = [from, to ?? now].some((time) => new Date(time).getFullYear() !== new Date(now).getFullYear());
  const parts = { year, date: true, seconds: (to ?? now) - from < 120_000 };
  if (to === undefined) return `${formatTime(from, { ...parts, zone: true })} – now`;
  const zoneChanges = new Date(from).getTimezoneOffset() !== new Date(to).getTimezoneOffset();
  return `${formatTime(from, { ...parts, zone: zoneChanges })} – ${formatTime(to, { ...parts, zone: true })}`;
}
