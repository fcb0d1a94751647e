import { PDF } from '../translation/attachments.ts';

const OFFICE = 'application/vnd.openxmlformats-officedocument';

/** Converse names an attachment's type by its own short word. */
export const MEDIA_TYPES: ReadonlyMap<unknown, string> = new Map([
  ['png', 'image/png'],
  ['jpeg', 'image/jpeg'],
  ['gif', 'image/gif'],
  ['webp', 'image/webp'],
  ['pdf', PDF],
  ['txt', 'text/plain'],
  ['md', 'text/markdown'],
  ['csv', 'text/csv'],
  ['html', 'text/html'],
  ['doc', 'application/msword'],
  ['docx', `${OFFICE}.wordprocessingml.document`],
  ['xls', 'application/vnd.ms-excel'],
  ['xlsx', `${OFFICE}.spreadsheetml.sheet`],
]);

export function formatOf(mediaType: string | undefined): unknown {
  return [...MEDIA_TYPES].find(([, type]) => type === mediaType)?.[0];
}
