// SigV4, by the signer of an AWS SDK client.
import { AWS_SDK, findAwsSdk } from '../config/aws-sdk.ts';
import { Declined } from '../formats/translation/decline.ts';
import type { Signer, SigningScope } from '../model/connection.ts';

/** A request as the AWS SDK holds it. */
export interface AwsRequest {
  method: string;
  protocol: string;
  hostname: string;
  port?: number;
  path: string;
  query?: Record<string, string | string[] | null>;
  headers: Record<string, string>;
  body?: unknown;
}

/** The part of a client's resolved configuration that signs. */
export interface SigningConfig {
  credentials(): Promise<{ accessKeyId: string }>;
  signer(): Promise<{
    sign(
      request: AwsRequest,
      options: { signingDate: Date; signingRegion: string; signingService: string },
    ): Promise<AwsRequest>;
  }>;
  systemClockOffset?: number;
}

/** The signer would trust an old hash of the body. */
const SIGNATURE_HEADERS = ['authorization', 'x-amz-date', 'x-amz-security-token', 'x-amz-content-sha256'];
/** These say where a request goes and how long it is, so they are written anew for each. */
const TRANSPORT_HEADERS = ['host', 'content-length'];

export function dropSignature(headers: Headers): void {
  for (const name of [...SIGNATURE_HEADERS, ...TRANSPORT_HEADERS]) headers.delete(name);
}

/** Undefined unless the headers hold a SigV4 signature. */
export function scopeOfSignature(headers: Headers): SigningScope | undefined {
  const scope = /^AWS4-\S+ Credential=[^/]+\/\d+\/([^/]+)\/([^/]+)\//.exec(headers.get('authorization') ?? '');
  const [, region, service] = scope ?? [];
  return region && service ? { region, service } : undefined;
}

export function awsAddress(url: URL): Pick<AwsRequest, 'protocol' | 'hostname' | 'port' | 'path' | 'query'> {
  const { protocol, hostname, port, pathname: path, searchParams } = url;
  return { protocol, hostname, port: port ? Number(port) : undefined, path, query: Object.fromEntries(searchParams) };
}

export function signerOf(config: SigningConfig): Signer {
  return async ({ url, headers: given, body }, { region, service }) => {
    const unsigned = new Headers(given);
    dropSignature(unsigned);
    const headers = { ...Object.fromEntries(unsigned), host: url.host };
    const signingDate = new Date(Date.now() + (config.systemClockOffset ?? 0));
    const signed = await (await config.signer()).sign(
      { ...awsAddress(url), method: 'POST', headers, body },
      { signingDate, signingRegion: region, signingService: service },
    );
    return { url, headers: new Headers(signed.headers), body };
  };
}

interface AwsSdk {
  BedrockRuntimeClient: new (options: { region: string }) => { config: SigningConfig };
}

/** By region. A client keeps its credentials, and renews them before they expire. */
const defaultClients = new Map<string, SigningConfig>();

/** A client on the SDK's default credentials. It sends nothing itself. */
export function defaultSigningConfig(region: string): SigningConfig {
  const known = defaultClients.get(region);
  if (known) return known;
  const sdk = findAwsSdk()?.() as AwsSdk | undefined;
  if (!sdk) throw new Declined('no_credential', `signing for AWS needs ${AWS_SDK}; install it, or give an apiKey`);
  const { config } = new sdk.BedrockRuntimeClient({ region });
  defaultClients.set(region, config);
  return config;
}
