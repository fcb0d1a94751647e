import type { JsonObject } from '@faultscope/core';

export const dataFrame = (data: JsonObject): string => `data: ${JSON.stringify(data)}\n\n`;

/** A frame named after its data's `type`. */
export const namedFrame = (data: JsonObject): string => `event: ${data.type}\n${dataFrame(data)}`;
