import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { Home } from '../../src/events/home.ts';
import { verify } from '../../src/events/verify.ts';
import { solvita } from '../support/cli.ts';
import { tempFolder } from '../support/folders.ts';
import { replying } from '../support/script.ts';
import { smallProblem, smallSolve } from '../support/small-problem.ts';
import { eventsIn } from '../support/solving.ts';
import { setUp } from '../support/workplace.ts';

const solve = ['solve', 'problem.json', '--hack-rounds', '0', '--seed', '1'];
const eight = [0, 1, 2, 3, 4, 5, 6, 7];

test('writers that are killed at work, eight at once, lose and double no acknowledged event', async () => {
  const home = new Home(tempFolder());
  const acknowledged = await Promise.all(
    eight.map(async (index) => {
      const script = join(import.meta.dirname, 'writer.ts');
      const writer = execa(process.execPath, ['--import', 'tsx', script, home.folder, `w${index}`], { reject: false });
      let last = 0;
      for await (const line of writer) if ((last = Number(line)) === 10 + index) writer.kill('SIGKILL');
      return last;
    }),
  );
  expect(verify(home).ok).toBe(true);
  const events = eventsIn(home);
  for (const index of eight) {
    const ids = events.filter(({ run }) => run === `w${index}`).map(({ id }) => Number(id));
    expect(ids).toEqual(ids.map((_, at) => at + 1));
    expect(ids.length).toBeGreaterThanOrEqual(Math.max(acknowledged[index], 10));
  }
});

test('eight commands share a home, and those that are killed resume', async () => {
  const { json, options, home } = await setUp(replying(smallSolve()), smallProblem('p'));
  const marks = ['planner ', 'oracle '];
  await Promise.all(
    eight.map((index) => {
      const command = solvita(solve, options);
      command.stderr.on(
        'data',
        (chunk) => index < 2 && String(chunk).includes(marks[index]) && command.kill('SIGKILL'),
      );
      return command;
    }),
  );
  const { runs } = (await json('runs')).json;
  const finished = eventsIn(new Home(home), 'RunFinished').map(({ run }) => run);
  const unfinished = runs.filter(({ run }) => !finished.includes(run));
  expect([runs.length, finished.length >= 6]).toEqual([8, true]);
  await Promise.all(unfinished.map(({ run }) => json('resume', run)));

  const events = eventsIn(new Home(home));
  const steps = events.filter(({ id }) => id !== undefined).map(({ run, id }) => `${run} ${id}`);
  const skills = events.flatMap((event) => (event.type === 'SkillAdded' ? [event.data.id] : []));
  expect(events.filter(({ type }) => type === 'RunFinished')).toHaveLength(8);
  expect([new Set(steps).size, new Set(skills).size]).toEqual([steps.length, skills.length]);
  expect((await json('log', 'verify')).json).toMatchObject({ ok: true, events: events.length });
});

test('a write that runs out of room stops the run with exit code 3, and it resumes without paying again', async () => {
  const reply = replying(smallSolve());
  let command: ReturnType<typeof solvita> | undefined;
  const { json, options, home, endpoint } = await setUp(async (request) => {
    // A limit on file size fails a write half-way, as a full disk does, and needs no privilege.
    const room = statSync(join(home, 'log.jsonl')).size + 100;
    if (request.purpose === 'analysis' && command) await execa`prlimit --pid ${command.pid!} --fsize=${room}:`;
    return reply(request);
  }, smallProblem('p'));
  command = solvita(solve.with(3, '3'), options);
  const { exitCode, stderr } = await command;
  command = undefined;
  expect([exitCode, stderr]).toEqual([3, expect.stringMatching(/Cannot append to .*log\.jsonl/)]);
  expect((await json('log', 'verify')).json).toMatchObject({ ok: true, tornBytes: 100 });

  const resumed = await json('resume', 'last');
  expect(resumed.json).toMatchObject({ status: 'verified', calls: endpoint.requests.length - 1 });
  expect(readFileSync(join(home, 'log.jsonl.torn'), 'utf8')).toMatch(/^\{"seq":\d+,"type":"ModelReplied"/);
  expect((await json('log', 'verify')).json).toMatchObject({ ok: true, tornBytes: 0 });
});
