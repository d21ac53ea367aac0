import { Agent, type Dispatcher, EnvHttpProxyAgent } from 'undici';

// Our deadline is the only one: undici would give up after 300 s of silence, which a reasoning model can exceed.
const limits = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize: 256 * 2 ** 20 };

/** Honours HTTPS_PROXY, HTTP_PROXY and NO_PROXY, except for a server on this machine, which no proxy could reach. */
export function dispatcherFor(baseUrl: string): Dispatcher {
  const isLocal = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/.test(new URL(baseUrl).hostname);
  return isLocal ? new Agent(limits) : new EnvHttpProxyAgent(limits);
}
