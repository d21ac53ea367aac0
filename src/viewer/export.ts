import { createHash } from 'node:crypto';
import { Fault } from '../errors.ts';
import type { Home } from '../events/home.ts';
import { findRun } from '../lab/find-run.ts';
import type { RunReport } from '../lab/run-report.ts';
import { addresses, type Exported } from './addresses.ts';
import { apiOf } from './api.ts';
import { builtFile, contentPolicy, documentOf } from './document.ts';

/** Tests can weigh megabytes each, so only the hacks go in whole. */
function textAddresses({ statement, plans, programs, jury, calls, tests, hacks }: RunReport): string[] {
  const filesOf = (list: typeof tests): RunReport['statement'][] =>
    list.flatMap(({ input, answer }) => (answer ? [input, answer.text] : [input]));
  const ofHacks = filesOf(hacks.map(({ test }) => test));
  const whole = [
    statement,
    ...plans.map(({ text }) => text),
    ...[...programs, ...jury].map(({ code }) => code.text),
    ...calls.flatMap(({ prompt, reply, reasoning }) => (reasoning ? [prompt, reply, reasoning] : [prompt, reply])),
    ...ofHacks,
  ];
  return [...whole.map(addresses.text), ...[...filesOf(tests), ...ofHacks].map(addresses.excerpt)];
}

/** One run as a page that needs nothing else: the viewer, with the answers to all that it would ask. */
export async function exportRun(home: Home, name: string): Promise<{ run: string; html: string }> {
  const { run } = await findRun(home, name);
  const api = apiOf(home);
  const exported: Exported = { run, answers: {} };
  async function include(address: string): Promise<unknown> {
    const response = await api.request(address);
    const answer: unknown = await response.json();
    if (!response.ok) throw new Fault((answer as { error: string }).error);
    return (exported.answers[address] = answer);
  }
  const report = (await include(addresses.run(run))) as RunReport;
  for (const address of new Set([addresses.why(run), ...textAddresses(report)])) await include(address);

  const script = builtFile('page.js');
  const policy = contentPolicy(`'sha256-${createHash('sha256').update(script).digest('base64')}'`);
  const head = [
    `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
    `<style>${builtFile('page.css')}</style>`,
    // With no "<" in it, no text can end the element.
    `<script type="application/json" id="exported">${JSON.stringify(exported).replaceAll('<', '\\u003c')}</script>`,
    `<script type="module">${script}</script>`,
  ];
  return { run, html: await documentOf(report.title, head.join('\n')) };
}
