import type { ConnectionOptions } from 'nats';
import { UsageError } from '../../../errors.ts';

export interface Address {
  /** Without the credentials, so it may be shown. */
  name: string;
  options: ConnectionOptions;
}

// The text is not repeated, since it may hold a password.
const malformed =
  'A NATS address looks like nats://host:4222 or tls://user:password@host:4222. Percent-encode "/", "#", "?" and "%" in a password.';

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new UsageError(malformed);
  }
}

/** The nats package ignores a URL's scheme and credentials, so they are turned into options here. */
export function parseAddress(text: string): Address {
  const whole = text.includes('://') ? text.trim() : `nats://${text.trim()}`;
  if (!URL.canParse(whole)) throw new UsageError(malformed);
  const { protocol, hostname, port, username, password, pathname, search, hash } = new URL(whole);
  const isPlain = /^\/?$/.test(pathname + search + hash) && /^[\w.:[\]-]+$/.test(hostname);
  if (!isPlain || !['nats:', 'tls:'].includes(protocol)) throw new UsageError(malformed);

  const server = `${hostname}:${port || 4222}`;
  const login = password ? { user: decoded(username), pass: decoded(password) } : { token: decoded(username) };
  // Told no host, Node would check the certificate of a numeric address against "localhost".
  const tls = { host: hostname.replace(/^\[|\]$/g, '') } as ConnectionOptions['tls'];
  return {
    name: `${protocol}//${server}`,
    options: { servers: server, ...(username && login), ...(protocol === 'tls:' && { tls }) },
  };
}
