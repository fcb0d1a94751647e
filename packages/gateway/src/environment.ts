import { KNOWN_PROVIDERS } from '@faultscope/core';
import type { DotEnv } from './dot-env.ts';
import type { Gateway } from './gateway.ts';
import { noProxy } from './upstream-fetch.ts';

/**
 * Points a command's SDKs at the gateway. A variable is left unset where setting it could send a key to an address that
 * it was not meant for. `dotEnv` is what the command may load by itself, which would not replace our value.
 */
export function environmentFor(
  { url, providers }: Pick<Gateway, 'url' | 'providers'>,
  env: NodeJS.ProcessEnv,
  dotEnv: DotEnv,
  note: (text: string) => void,
): NodeJS.ProcessEnv {
  const all = { ...Object.fromEntries(Object.entries(dotEnv).map(([name, { value }]) => [name, value])), ...env };
  function maySet(name: string, variable: string): boolean {
    if (env[variable]) return true;
    // Node's AzureOpenAI prefers OPENAI_BASE_URL to its own endpoint.
    const isAzures = name === 'openai' && (all.AZURE_OPENAI_ENDPOINT || all.AZURE_OPENAI_API_KEY);
    if (dotEnv[variable])
      note(
        `${variable} is set in ${dotEnv[variable].file}, so calls to ${name} use the gateway only if you export it.`,
      );
    else if (isAzures && all.OPENAI_API_KEY)
      note('Azure is set up too, so calls to OpenAI use the gateway only if you set OPENAI_BASE_URL.');
    return !dotEnv[variable] && !isAzures;
  }
  // An AWS signature would not survive the gateway.
  const variables = KNOWN_PROVIDERS.flatMap(({ name, urlVariable, aws }) =>
    urlVariable && !aws && providers.includes(name) && maySet(name, urlVariable)
      ? [[urlVariable, `${url}/${name}`]]
      : [],
  );
  const hasProxy = Object.keys(all).some((name) => /^(https?|all)_proxy$/i.test(name));
  const unproxied = hasProxy && { no_proxy: noProxy(all), NO_PROXY: noProxy(all) };
  return { ...env, ...Object.fromEntries(variables), ...unproxied };
}
