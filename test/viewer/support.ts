import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { solvita } from '../support/cli.ts';

/** The Chromium on PATH, or else the one that scripts/setup.sh has Playwright install. A snap cannot see /tmp. */
export function launchBrowser(): Promise<Browser> {
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.startsWith('/snap/'));
  const paths = ['chromium', 'google-chrome'].flatMap((name) => folders.map((folder) => join(folder, name)));
  // Without a graphics card, drawing in software costs far less than emulating one.
  const args = ['--disable-gpu', '--disable-software-rasterizer'];
  return chromium.launch({ executablePath: paths.find((path) => existsSync(path)), args });
}

export interface Viewer {
  url: string;
  stop: () => Promise<void>;
}

export async function startViewer(home: string, args = ['--port', '0']): Promise<Viewer> {
  const server = solvita(['view', '--home', home, '--json', ...args]);
  const [printed] = await once(server.stdout, 'data');
  const { url, error } = JSON.parse(String(printed)) as { url: string; error?: string };
  if (error) throw new Error(error);
  async function stop(): Promise<void> {
    server.kill();
    await server;
  }
  return { url, stop };
}
