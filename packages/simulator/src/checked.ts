import { z } from 'zod';

/** Returns the value, or throws an error that names each wrong field. */
export function checked<T>(schema: z.ZodType<T>, value: T, subject: string): T {
  const { data, error } = schema.safeParse(value);
  if (error) throw new TypeError(`Invalid ${subject}:\n${z.prettifyError(error)}`);
  return data;
}
