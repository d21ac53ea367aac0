import type { MiddlewareHandler } from 'hono';

// Any port, since a forwarded port need not be the one that we listen on.
const loopbackHost = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** Keeps other sites out: those whose name resolves to this machine, and those that send their visitors' browsers here. */
export const guard: MiddlewareHandler = async (c, next) => {
  const { host = '', origin, 'sec-fetch-site': site = 'none' } = c.req.header();
  if (!loopbackHost.test(host)) return c.text('This page answers only as localhost or 127.0.0.1.', 403);
  // A link from elsewhere may open the page, but only the page may ask for data.
  const isForeign = c.req.path.startsWith('/api/') && site !== 'same-origin' && site !== 'none';
  if (isForeign || (origin !== undefined && origin !== `http://${host}`))
    return c.text('This page answers no other site.', 403);
  if (c.req.method !== 'GET' && c.req.method !== 'HEAD')
    return c.text('This page only reads.', 405, { allow: 'GET, HEAD' });
  return next();
};
