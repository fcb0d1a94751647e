/** An empty variable counts as unset. */
export function environmentVariable(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}
