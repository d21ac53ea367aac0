import { readFileSync } from 'node:fs';
import { html, raw } from 'hono/html';
import { packagePath } from '../package-path.ts';

export const builtFile = (name: 'page.js' | 'page.css'): string =>
  readFileSync(packagePath('dist/viewer', name), 'utf8');

/** The components set styles inline. Nothing else is inline, and nothing comes from another host. */
export const contentPolicy = (scripts: string): string =>
  `default-src 'none'; script-src ${scripts}; style-src 'self' 'unsafe-inline'; connect-src 'self'; font-src data:; img-src data:; base-uri 'none'; form-action 'none'`;

const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="#3e63dd"/><path d="m9 17 5 5 9-12" fill="none" stroke="#fff" stroke-width="4" stroke-linecap="round" stroke-linejoin="round"/></svg>`;

/** `head` is markup; the title is text. */
export async function documentOf(title: string, head: string): Promise<string> {
  const page = await html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <title>${title}</title>
        <link rel="icon" href="data:image/svg+xml,${encodeURIComponent(icon)}" />
        ${raw(head)}
      </head>
      <body>
        <noscript>This page needs JavaScript.</noscript>
        <div id="root"></div>
      </body>
    </html>`;
  return page.toString();
}
