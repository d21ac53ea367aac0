import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { table } from '../src/cli/output.ts';
import type { Entry, Logged } from '../src/events/event.ts';
import { Home } from '../src/events/home.ts';
import { start } from '../src/events/log.ts';
import { indexOfRuns } from '../src/projections/run/index-of-runs.ts';
import { solvitaJson } from '../test/support/cli.ts';
import { launchBrowser, startViewer } from '../test/viewer/support.ts';
import { median } from './process.ts';

// `npm run bench -- viewer [RUNS]`: the page on the demo's three runs, and on a home with RUNS more.

const repeats = 3;

/** Copies of a run under other names: its start, its model calls and its end, which are all that the list reads. */
function copiesOf(events: Logged[], first: number, count: number): Entry[] {
  return Array.from({ length: count }, (_, at) => first + at).flatMap((number) =>
    events.map(({ type, id, data }) => {
      const named = type === 'RunStarted' ? { ...data, title: `Copy ${number}` } : data;
      return { type, id, run: `copy-${number}`, data: named } as Entry;
    }),
  );
}

// These run in the page, and by its clock.
const until = (condition: string): string =>
  `new Promise((resolve) => { const look = () => (${condition}) ? resolve(performance.now()) : setTimeout(look, 10); look(); })`;
const hasRow = (title: string): string =>
  `[...document.querySelectorAll('.run-list a')].some((link) => link.textContent === '${title}')`;
const firstPaint = "performance.getEntriesByName('first-contentful-paint')[0]";
const scrolling = `new Promise((resolve) => {
  const [list, times] = [document.querySelector('.run-list'), []];
  let blank = 0;
  const frame = (time) => {
    blank += Number(list.querySelector('[role=row]:empty') !== null);
    list.scrollTop += 100;
    if (times.push(time) <= 120) return requestAnimationFrame(frame);
    resolve({ blank, gaps: times.slice(1).map((time, at) => time - times[at]).sort((a, b) => a - b) });
  };
  requestAnimationFrame(frame);
})`;

async function timed(page: Page, action: string | (() => Promise<unknown>), condition: string): Promise<number> {
  const began = await page.evaluate<number>('performance.now()');
  await (typeof action === 'string' ? page.evaluate(action) : action());
  return (await page.evaluate<number>(until(condition))) - began;
}

async function visit(browser: Browser, home: Home, run: Logged[], number: number): Promise<Record<string, number>> {
  // A tab of its own has nothing cached.
  const page = await browser.newPage({ viewport: { width: 1360, height: 820 } });
  // The page's own thread, in CPU time: unlike the clock, it says the same on a busy machine.
  const inspector = await page.context().newCDPSession(page);
  await inspector.send('Performance.enable', { timeDomain: 'threadTicks' });
  const cpuMs = async (): Promise<number> =>
    1000 * (await inspector.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value;
  const began = performance.now();
  const viewer = await startViewer(home.folder);
  const listening = performance.now() - began;
  try {
    await page.goto(viewer.url, { waitUntil: 'commit' });
    const rows = await page.evaluate<number>(until("document.querySelector('.run-list a')"));
    await page.evaluate(until(firstPaint));
    const cpuToRows = await cpuMs();
    const painted = await page.evaluate<number>(`${firstPaint}.startTime`);
    const live = await timed(page, () => home.log.append(copiesOf(run, number, 1)), hasRow(`Copy ${number}`));
    const cpuBefore = await cpuMs();
    const { blank, gaps } = await page.evaluate<{ blank: number; gaps: number[] }>(scrolling);
    const cpuPerFrame = ((await cpuMs()) - cpuBefore) / gaps.length;
    const jump = await timed(page, "document.querySelector('.run-list').scrollTop = 1e9", hasRow('Fair Shares'));
    await page.focus('input');
    const isAlone = "document.querySelectorAll('.run-list a').length === 1";
    const search = await timed(page, () => page.keyboard.insertText('2-guest-book'), isAlone);
    const opened = await timed(
      page,
      "document.querySelector('.run-list a').click()",
      "document.querySelector('.lane')",
    );
    return {
      'command to address': listening,
      'address to first paint': painted,
      'address to first rows': rows,
      "the page's CPU until then": cpuToRows,
      'a new run, logged to shown': live,
      'frame while scrolling, median': gaps[60]!,
      'frame while scrolling, 95th percentile': gaps[114]!,
      "the page's CPU per frame": cpuPerFrame,
      'frames of 120 with a blank row': blank,
      'jump to the last row': jump,
      search,
      'open a run': opened,
    };
  } finally {
    await Promise.all([page.close(), viewer.stop()]);
  }
}

export async function run([given = '50000']: string[]): Promise<void> {
  const runs = Number(given);
  const home = new Home(mkdtempSync(join(tmpdir(), 'solvita-bench-')));
  const browser = await launchBrowser();
  try {
    const { json } = await solvitaJson(['demo', '--home', home.folder]);
    const events: Logged[] = [];
    home.log.read(
      start,
      (event) => void events.push(event),
      (type, of) => of === json.runs[0].run && indexOfRuns.wants(type, of),
    );
    let next = 0;
    const visits = async (count: number): Promise<Record<string, number>[]> => {
      const all = [];
      while (all.length < count) all.push(await visit(browser, home, events, next++));
      return all;
    };
    const few = await visits(repeats);
    for (const last = next + runs; next < last; next += 1000)
      await home.log.append(copiesOf(events, next, Math.min(1000, last - next)));
    const columns = [few, await visits(1), await visits(repeats)];

    console.log(`ms; medians of ${repeats}. The long log has ${Math.round(statSync(home.log.path).size / 1e6)} MB.`);
    console.log(`Load average: ${loadavg()[1]!.toFixed(1)}`);
    const header = ['', 'a few runs', `${runs} runs, no snapshot`, `${runs} runs`];
    const rowOf = (name: string): string[] => [
      name,
      ...columns.map((all) => median(all.map((one) => one[name]!)).toFixed(0)),
    ];
    console.log(table([header, ...Object.keys(few[0]!).map(rowOf)]));
  } finally {
    await browser.close();
    rmSync(home.folder, { recursive: true, force: true });
  }
}
