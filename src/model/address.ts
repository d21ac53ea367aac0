import { unescape } from 'node:querystring';
import { UsageError } from '../errors.ts';

/** Where requests go, and how they are signed. Only `url` may be shown or stored. */
export interface Address {
  /** Without credentials or query. */
  url: string;
  query: Record<string, string>;
  /** The variable that the key comes from, or would come from. */
  keyVariable: string | undefined;
  key: string | undefined;
  /** `user:password` from the URL, sent as basic authentication. */
  login: string | undefined;
  azure: boolean;
}

export const openAiUrl = 'https://api.openai.com/v1';

const credentialParameter = /key|token|secret|password|auth|^sig|^code$/i;

export function carriesCredentials(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { username, password, searchParams } = new URL(text);
  return username + password !== '' || [...searchParams.keys()].some((name) => credentialParameter.test(name));
}

export function parseBaseUrl(text: string): URL {
  if (/^https?:\/\//i.test(text.trim()) && URL.canParse(text)) return new URL(text);
  throw new UsageError(`The base URL must be a whole http:// or https:// address, such as ${openAiUrl}.`);
}

export function isAzure(url: URL): boolean {
  return /\.azure\.(com|us|cn)$/.test(url.hostname) || url.searchParams.has('api-version');
}

/** Azure's v1 API takes the deployment as `model`. Its dated API, chosen by an api-version, takes it in the path. */
function azurePath(path: string, deployment: string, dated: boolean): string {
  if (path.includes('/openai/deployments/')) return path.replace(/[^/]*$/, () => encodeURIComponent(deployment));
  if (path !== '' && !path.endsWith('/openai')) return path;
  return `${path || '/openai'}/${dated ? `deployments/${encodeURIComponent(deployment)}` : 'v1'}`;
}

export function addressOf(
  url: URL,
  model: string,
  access: Pick<Address, 'key' | 'keyVariable' | 'azure'> & { apiVersion: string | undefined },
): Address {
  const { apiVersion, ...rest } = access;
  const query = Object.fromEntries(url.searchParams);
  // People paste the whole URL of a request, as a provider's console shows it.
  let path = url.pathname.replace(/(\/chat\/completions|\/embeddings)?\/*$/, '');
  if (access.azure) {
    if (apiVersion !== undefined && !path.endsWith('/v1')) query['api-version'] ??= apiVersion;
    path = azurePath(path, model, /^\d/.test(query['api-version'] ?? ''));
  }
  const login = url.username + url.password === '' ? undefined : unescape(`${url.username}:${url.password}`);
  return { ...rest, url: url.origin + path, query, login };
}

/** Every credential of an address, in each form in which an endpoint might echo it, longest first. */
export function secretsOf({ key, login = '', query }: Address): string[] {
  const [user, ...password] = login.split(':');
  const inQuery = Object.entries(query).flatMap(([name, value]) => (credentialParameter.test(name) ? [value] : []));
  return [key, password.join(':') || user, Buffer.from(login).toString('base64'), ...inQuery]
    .flatMap((secret) => (secret ? [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)] : []))
    .sort((a, b) => b.length - a.length);
}
