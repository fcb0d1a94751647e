/** A model's name as one segment of a path. Vertex wants the `@` of its versions as it is. */
export function pathSegment(model: string): string {
  return encodeURIComponent(model).replaceAll('%40', '@');
}

export function withModelInPath(path: string, model: string): string {
  return path.replace(/(?<=\/(?:deployments|models)\/)[^/:]+|(?<=\/model\/).+(?=\/converse)/, () => pathSegment(model));
}
