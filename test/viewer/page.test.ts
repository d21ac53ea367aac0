import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Home } from '../../src/events/home.ts';
import { named } from '../batch/support.ts';
import { solvita, solvitaJson } from '../support/cli.ts';
import { startEndpoint } from '../support/endpoint.ts';
import { tempFolder } from '../support/folders.ts';
import { cpp, kadane } from '../support/script.ts';
import { eventsIn } from '../support/solving.ts';
import { fillHome, markup, problem } from './home.ts';
import { launchBrowser, startViewer, type Viewer } from './support.ts';

const folder = mkdtempSync(join(tmpdir(), 'solvita-test-'));
const patience = 60_000;
let browser: Browser;
let tab: Page;
let viewer: Viewer;
let home: string;
let solved: Record<string, any>;
let logBefore: string;

const log = () => readFileSync(join(home, 'log.jsonl'), 'utf8');
const command = async (...args: string[]) => (await solvitaJson([...args, '--home', home])).json;

beforeAll(async () => {
  [browser, { home, solved }] = await Promise.all([launchBrowser(), fillHome(folder)]);
  logBefore = log();
  [viewer, tab] = await Promise.all([startViewer(home), browser.newPage()]);
  tab.setDefaultTimeout(patience);
});

afterAll(async () => {
  await Promise.all([browser?.close(), viewer?.stop()]);
  rmSync(folder, { recursive: true, force: true });
});

/** One tab serves every test, since a new one costs a process. It must throw nothing and ask nothing of another host. */
async function open(path: string, base = viewer.url) {
  await tab.goto('about:blank');
  const troubles: string[] = [];
  tab.on('pageerror', ({ message }) => troubles.push(message));
  tab.on('console', (message) => /Content Security Policy/.test(message.text()) && troubles.push(message.text()));
  tab.on('request', (request) => request.url().startsWith(base) || troubles.push(request.url()));
  onTestFinished(() => {
    tab.removeAllListeners();
    expect(troubles).toEqual([]);
  });
  await tab.goto(base + path);
  return tab;
}

const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: patience, interval: 100 });
const panel = (page: Page, title: string | RegExp) =>
  page.locator('section.panel', { has: page.getByRole('heading', { name: title }) }).first();
const link = (within: Page | Locator, name: string | RegExp) => within.getByRole('link', { name }).first();
const listed = (page: Page) => page.getByRole('rowgroup').getByRole('link').allTextContents();
const focused = (page: Page) => page.evaluate(() => document.activeElement?.textContent);

async function cellsOf(page: Page, label: string) {
  const rows = page.getByRole('group', { name: label, exact: true }).locator('tbody tr');
  await rows.first().waitFor();
  return rows.evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent?.trim())));
}

async function expectNoAttack(page: Page) {
  expect(await page.locator('#root :is(script, img, a[href^=javascript])').count()).toBe(0);
  expect(await page.evaluate(() => 'attacked' in window)).toBe(false);
}

describe('the list of runs', () => {
  test('is searched and filtered, and its address brings the same list back', async () => {
    const page = await open('');
    await eventually(() => listed(page)).toHaveLength(9);
    expect((await listed(page))[0]).toBe(problem.title);
    await page.keyboard.press('/');
    await page.keyboard.type('ALPHA');
    await eventually(() => listed(page)).toEqual(['alpha', 'alpha']);
    await page.getByRole('searchbox').fill('100% & #%41');
    await page.getByText('No run matches.').waitFor();
    expect(await page.getByRole('searchbox').inputValue()).toBe('100% & #%41');
    await page.getByRole('searchbox').fill('');
    await page.getByRole('radio', { name: /^Verified/ }).click();
    await eventually(() => listed(page)).toEqual([problem.title]);
    await page.reload();
    await eventually(() => listed(page)).toEqual([problem.title]);
    await expectNoAttack(page);
  });

  test('holds only the rows in sight of a long list, and the keyboard reaches its end', async () => {
    const long = new Home(tempFolder());
    cpSync(join(home, 'blobs'), long.path('blobs'), { recursive: true });
    const { data } = eventsIn(new Home(home), 'RunStarted')[0]!;
    const started = (n: number) =>
      ({ type: 'RunStarted', run: `r${n}`, data: { ...data, title: `number ${n}` } }) as const;
    await long.log.append(Array.from({ length: 3000 }, (_, n) => started(n)));
    const { url, stop } = await startViewer(long.folder);
    onTestFinished(stop);

    const page = await open('', url);
    await link(page, 'number 2999').focus();
    await page.keyboard.press('ArrowDown');
    await eventually(() => focused(page)).toBe('number 2998');
    await page.keyboard.press('End');
    await eventually(() => focused(page)).toBe('number 0');
    expect(await page.getByRole('row').count()).toBeLessThan(40);
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'number 0' }).waitFor();
    await page.goBack();
    await link(page, 'number 0').waitFor();
  });
});

describe('a run', () => {
  test('has a lane for each role, and tells the story that `show` tells', async () => {
    const page = await open(`runs/${solved.run}`);
    const lane = (role: string) => page.getByRole('group', { name: role });
    await lane('hacker')
      .getByTitle(/^broke draft-1/)
      .waitFor();
    for (const role of ['planner', 'solver', 'oracle', 'hacker'])
      await lane(role)
        .getByTitle(/^lesson/)
        .waitFor();
    expect(await page.locator('.lane .call').count()).toBe(solved.calls);
    expect(await page.locator('.awaited').count()).toBe(0);
    const told = await page.locator('.story li > :nth-child(3)').allTextContents();
    const { story } = await command('show', solved.run);
    expect(told.filter((text) => !text.startsWith('model call'))).toEqual(story.map(({ text }: any) => text));
    expect(await page.title()).toBe(`${problem.title} · Solvita`);
  });

  test('shows the statement with its mathematics, and its script tag as text', async () => {
    const page = await open('runs/last/problem');
    const statement = panel(page, 'Statement');
    expect(await statement.locator('.katex annotation').textContent()).toBe('\\max \\sum_{i=l}^{r} a_i');
    expect(await statement.textContent()).toContain(markup);
    expect(await panel(page, 'Plan').textContent()).toContain(markup);
    await expectNoAttack(page);
    await statement.getByRole('radio', { name: 'Source' }).click();
    expect(await statement.locator('pre').textContent()).toBe(problem.statement);
  });

  test('shows each program as a diff, with the patch that the gate refused', async () => {
    const page = await open(`runs/${solved.run}/programs`);
    const lines = (change: string) => page.locator(`tr.${change} td:last-child`).allTextContents();
    await eventually(() => lines('added')).toEqual(['  // No value is special.']);
    expect(await lines('removed')).toEqual(['  if (a[0] == 77 * 101) best++;']);
    expect(await lines('folded')).toEqual(['7 unchanged lines']);
    await page.getByRole('radio', { name: 'Whole' }).click();
    expect(await page.locator('.hljs-comment').allTextContents()).toEqual([
      `/* ${markup}`,
      '   on two lines */',
      '// No value is special.',
    ]);
    await expectNoAttack(page);

    const [download] = await Promise.all([page.waitForEvent('download'), page.getByLabel(/^Download/).click()]);
    expect(readFileSync(await download.path(), 'utf8')).toBe(readFileSync(solved.programPath, 'utf8'));

    await link(page, /^repair-1/).click();
    await eventually(() => lines('added')).toEqual(['  best += 1;']);
    expect(await page.getByRole('alert').textContent()).toMatch(
      /The gate refused this patch. It fails \d+ tests that draft-1 passed/,
    );
  });

  test('has a grid of tests by program, which the arrow keys walk', async () => {
    const page = await open(`runs/${solved.run}/tests`);
    const grid = page.getByRole('group', { name: 'Tests by program' });
    const row = (program: string) => grid.locator('tr', { hasText: program });
    await row('draft-1').locator('.WA').click();
    expect(await row('repair-2').locator('.AC').count()).toBe(await row('repair-2').locator('.cell').count());
    await eventually(() => page.locator('.pane pre').first().textContent()).toMatch(/7777/);
    const verdicts = (await cellsOf(page, 'Verdicts')).map(([program, verdict]) => `${program} ${verdict}`);
    expect(verdicts).toEqual(expect.arrayContaining(['draft-1 WA', 'repair-2 AC']));
    await grid.press('ArrowLeft');
    await eventually(() => page.locator('.pane pre').first().textContent()).not.toMatch(/^\d+\n7777/);
  });

  test('shows a hack with both outputs and what each network learned', async () => {
    const page = await open(`runs/${solved.run}/hacks`);
    await eventually(() => page.locator('.pane pre').allTextContents()).toEqual(['1\n7777\n', '7777\n', '7778\n']);
    const [effect] = (await command('why', solved.run)).hacks;
    const lesson = (role: string) => page.getByRole('region', { name: role }).textContent();
    expect(await lesson('planner')).toContain(effect.planner[0].after.toFixed(3));
    expect(await lesson('solver')).toContain(effect.solver.links[0].skill);
    expect(await lesson('oracle')).toContain(effect.oracle.hint);
    expect(await lesson('hacker')).toContain('semantic');
  });

  test('shows every prompt and reply with its tokens', async () => {
    const page = await open(`runs/${solved.run}/calls`);
    const calls = page.getByRole('navigation', { name: 'Calls' }).getByRole('link');
    await calls.filter({ hasText: 'refused' }).click();
    expect(await panel(page, 'Reply · 2 tokens').textContent()).toContain('No plan.');
    expect(await panel(page, /^Prompt/).textContent()).toContain(problem.statement);
    expect(await page.getByRole('alert').textContent()).toContain('The reply was refused');
    const prompts = (await calls.allTextContents()).map((text) =>
      Number(/([\d,]+) in/.exec(text)![1]!.replace(',', '')),
    );
    expect(prompts.reduce((sum, tokens) => sum + tokens)).toBe(solved.tokens.prompt);
    await expectNoAttack(page);
  });

  test('that does not exist is an error that says so', async () => {
    expect(await (await open('runs/nothing')).getByRole('alert').textContent()).toContain('There is no run "nothing"');
  });
});

test('why draws the paths of a routing, and an edge gives its history and the runs that moved it', async () => {
  const { skills } = await command('why', solved.run);
  const page = await open('why');
  expect((await cellsOf(page, 'Pool')).map(([id]) => id)).toEqual(skills.map(({ id }: any) => id));
  const diagram = page.locator('svg.paths');
  const drawn = skills.filter(({ draw }: any) => draw !== null);
  expect(await diagram.locator('.node.s title').allTextContents()).toEqual(drawn.map(({ id }: any) => id));

  const skill = drawn.find(({ paths }: any) => paths[0].nodeWeight !== 1);
  const [{ name, nodeWeight }] = skill.paths;
  const edge = diagram.getByLabel(new RegExp(`^${name} → .*: ${nodeWeight.toFixed(3)}`));
  await edge.press('Enter');
  await page.getByRole('dialog').locator('canvas').waitFor();
  await page.keyboard.press('Escape');
  await eventually(() => edge.evaluate((element) => element === document.activeElement)).toBe(true);
  await edge.locator('path').dispatchEvent('click');
  await page.reload();
  const [[mover]] = (await cellsOf(page, 'The runs that moved it most')) as [[string]];
  await link(page.getByRole('dialog'), mover).click();
  await page.waitForURL(`**/why/${mover}`);
  await page.getByText('simulated', { exact: true }).waitFor();
});

test('why says how far a skill got that was not in the pool', async () => {
  const { skills } = await command('why', solved.run);
  const { graph } = await command('networks');
  const { id } = graph.skills.find((skill: any) => !skills.some((member: any) => member.id === skill.id));
  const page = await open(`runs/${solved.run}/why`);
  await page.getByLabel('Another skill').fill(id);
  await page.keyboard.press('Enter');
  expect(await panel(page, `Paths to ${id}`).locator('header').textContent()).toMatch(/no path|below pool/);
});

describe('learning', () => {
  test('has its curves, and the tables of `networks`', async () => {
    const { graph, roles } = await command('networks');
    const page = await open('learning');
    for (const name of ['Mean reward', 'Pass rate'])
      await page.getByRole('figure', { name }).locator('canvas').waitFor();
    await link(page, /^Skills/).click();
    expect((await cellsOf(page, 'Skills'))[0]![0]).toBe(graph.skills[0].id);
    await page.getByRole('button', { name: 'Offers' }).click();
    expect(Number((await cellsOf(page, 'Skills'))[0]![3])).toBe(
      Math.max(...graph.skills.map(({ offers }: any) => offers)),
    );

    const items = Object.values(roles).flatMap((role: any) => role.items);
    const ids = (retired: boolean) => items.filter((item) => item.retired === retired).map(({ id }) => id);
    const shown = async () => (await cellsOf(page, 'Items')).map(([, , id]) => id);
    await link(page, /^Advice/).click();
    await eventually(shown).toEqual(ids(false).slice(0, 40));
    await link(page, /^Retired/).click();
    await eventually(shown).toEqual(ids(true));
  });

  test('refolds at another rate and reward, to the result of `replay`', async () => {
    const page = await open('learning/refold');
    await page.getByLabel('Rate of the skill graph').fill('0.2');
    await page.getByLabel(/^Baseline/).fill('0');
    await page.keyboard.press('Enter');
    const [{ skills }] = (await command('replay', '--rate', '0.2', '--set', 'baselineWeight=0')).results;
    const { id, before, after } = skills[0];
    const expected = [id, before.standing.toFixed(3), after.standing.toFixed(3)];
    expect((await cellsOf(page, 'Refolded skills'))[0]!.slice(0, 3)).toEqual(expected);
    expect(expected[1]).not.toBe(expected[2]);

    await page.getByLabel('Rate of the bandits').fill('7');
    await page.keyboard.press('Enter');
    expect(await page.getByRole('alert').textContent()).toMatch(/<=1.*alpha/);
  });
});

test('evaluations have their intervals, and two compare down to the problems where they differ', async () => {
  const page = await open('evaluations');
  const rows = await cellsOf(page, 'Evaluations');
  expect(rows.map((cells) => [cells[0], cells[4], cells[6]])).toEqual([
    ['strong', '75.0%', '30.1% to 95.4%'],
    ['weak', '50.0%', '15.0% to 85.0%'],
  ]);
  await page.getByLabel('Compare weak').click();
  await page.getByLabel('Compare strong').click();
  await page.getByRole('button', { name: 'Compare' }).click();
  const differing = await cellsOf(page, 'Solved by one of them');
  expect(differing.map((cells) => cells.slice(0, 3).join(' '))).toEqual(['alpha WA AC', 'beta WA AC', 'gamma AC WA']);
  await page
    .getByRole('img', { name: /^\+25\.0, 95% interval/ })
    .first()
    .waitFor();

  await link(page, differing[0]![3]!).click();
  await page.getByRole('heading', { name: 'alpha' }).waitFor();
  expect(await page.getByText('On the hidden tests').textContent()).toMatch(/WA .*expected "-5"/);
  await link(page, 'Its batch').click();
  expect((await cellsOf(page, 'Problems')).map((cells) => cells[3])).toEqual(['WA', 'WA', 'AC', 'AC']);
  await link(page, 'Its runs').click();
  await eventually(() => listed(page)).toHaveLength(4);
});

test('an empty home says what to run, and then follows a run as it works', async () => {
  const cwd = tempFolder({ 'set.jsonl': JSON.stringify(named('followed')) });
  const { url, stop } = await startViewer(join(cwd, 'home'));
  onTestFinished(stop);
  const page = await open('', url);
  const advice = { Why: 'solvita solve', Learning: 'solvita train', Evaluations: 'solvita eval', Runs: 'solvita demo' };
  for (const [view, start] of Object.entries(advice)) {
    await link(page, view).click();
    await page.getByText(start).first().waitFor();
  }

  let reply = (_text: string) => {};
  const replied = new Promise<string>((resolve) => (reply = resolve));
  const endpoint = await startEndpoint(() => replied);
  onTestFinished(endpoint.close);
  const solving = solvita(['eval', 'set.jsonl', '--single-pass', '--home', 'home'], { cwd, env: endpoint.env });
  await page.getByRole('row').getByText('unfinished').waitFor();
  await link(page, 'followed').click();
  await page.locator('.call.awaited').waitFor();
  reply(cpp(kadane()));
  await page.getByText('unverified', { exact: true }).waitFor();
  await link(page.locator('.story'), 'wrote a plain draft').waitFor();
  await solving;

  await link(page, 'Runs').click();
  rmSync(join(cwd, 'home'), { recursive: true });
  await page.getByText('No runs yet').waitFor();
  await stop();
  await page.getByRole('status').getByText('disconnected').waitFor();
});

test("the page takes the system's colours until it is told otherwise", async () => {
  const page = await open('');
  const isDark = () =>
    page.locator('header.top').evaluate((top) => Number(/\d+/.exec(getComputedStyle(top).backgroundColor)) < 100);
  expect(await isDark()).toBe(false);
  await page.emulateMedia({ colorScheme: 'dark' });
  await eventually(isDark).toBe(true);
  await page.getByRole('button', { name: 'Dark' }).click();
  await page.reload();
  expect(await isDark()).toBe(false);
});

test('an exported run is one file, which shows every part with no server and names no path', async () => {
  const path = join(tempFolder(), 'shared', 'run.html');
  expect(await command('view', '--export', path)).toEqual({ run: solved.run, path });
  expect(readFileSync(path, 'utf8')).not.toContain(folder);
  const page = await open('', pathToFileURL(path).href);
  const parts = {
    Problem: '.katex',
    Programs: 'tr.added',
    Tests: '.cell.WA',
    Hacks: '.effects',
    Calls: 'pre.source',
    Why: 'svg.paths',
    Timeline: '.lane',
  };
  for (const [name, selector] of Object.entries(parts)) {
    await link(page.getByRole('navigation', { name: 'Parts of the run' }), name).click();
    await page.locator(selector).first().waitFor();
    expect(await page.getByText('This file holds one run').count()).toBe(0);
    await expectNoAttack(page);
  }
  await page.goBack();
  await page.reload();
  await link(page.getByRole('group', { name: 'Pool' }), /./).click();
  await link(page, 'Back to the slate').click();
  await panel(page, 'The strongest paths').waitFor();
});

test('none of this has written to the log', () => {
  expect(log()).toBe(logBefore);
});
