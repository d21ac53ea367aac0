import { appendFileSync, cpSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { UsageError } from '../../../src/errors.ts';
import { Home } from '../../../src/events/home.ts';
import { sql, withIndex } from '../../../src/lab/sql.ts';
import { solvita, solvitaJson } from '../../support/cli.ts';
import { tempFolder } from '../../support/folders.ts';
import { eventsIn } from '../../support/solving.ts';
import { call, grow, retraction, sharedHome } from './support.ts';

const awkward = 'NUL \0, half \uD83D, whole 😀, \\u0000, \\\0, \u0001\u0002\n\\.\n"';

const { home } = sharedHome(async (fresh) => {
  await grow(fresh, 40, { extra: (run) => [call(run, 'solver', 100), call(run, 'planner', 50)] });
  await fresh.log.append([{ type: 'TestRetracted', run: 'open', data: { test: 'awkward', reason: awkward } }]);
});

const count = async (own: Home) => (await sql(own, 'select count(*) from events')).rows[0].count;
const madeAt = (own: Home) => statSync(own.path('sql', 'data', 'PG_VERSION')).ctimeMs;

test('the table and the views agree with the log', async () => {
  const events = eventsIn(home);
  await withIndex(home, async (query) => {
    const rows = async (text: string) => (await query(text)).rows;
    const logged = events.slice(0, -1).map((event) => ({ run: null, id: null, ...event }));
    expect(await rows(`select * from events where seq < ${events.length} order by seq`)).toEqual(logged);
    expect(await rows("select data ->> 'reason' as reason from events where run = 'open'")).toEqual([
      { reason: 'NUL �, half �, whole 😀, \\u0000, \\�, \u0001\u0002\n\\.\n"' },
    ]);
    expect(await rows('select status, calls, prompt_tokens, cost, count(*) from runs group by 1, 2, 3, 4')).toEqual([
      { status: 'simulated', calls: 2, prompt_tokens: 150, cost: null, count: 40 },
    ]);
    expect(await rows('select role, sum(prompt_tokens) from calls group by role order by role')).toEqual([
      { role: 'planner', sum: 2000 },
      { role: 'solver', sum: 4000 },
    ]);
    const hacked = eventsIn(home, 'RouteRewarded').map(({ run }) => ({ run, verdict: 'WA', retracted: false }));
    expect(hacked).not.toEqual([]);
    expect(await rows('select run, verdict, retracted from hacks order by seq')).toEqual(hacked);

    const { run, data } = eventsIn(home, 'DraftsCompared')[5];
    const { draws } = eventsIn(home, 'SkillsRouted').find((event) => event.run === run)!.data;
    const reward = expect.closeTo((data.withSkills.passed - data.plain.passed) / 20, 12);
    expect(
      await rows(
        `select item, probability, picked, reward from choices where run = '${run}' and kind = 'skill' order by draw`,
      ),
    ).toEqual(
      draws.map(({ id, probability }) => ({ item: id, probability, picked: data.picked.includes(id), reward })),
    );

    expect(
      await query("select 1 as a, 2 as a, 9007199254740993 as big, 1.50 as n, 'NaN'::float8 as f; -- note"),
    ).toEqual({
      columns: ['a', 'a_2', 'big', 'n', 'f'],
      rows: [{ a: 1, a_2: 2, big: '9007199254740993', n: 1.5, f: 'NaN' }],
    });
    expect(await rows('explain select * from runs')).not.toEqual([]);
    await expect(query('select seq,\n  tpye from events')).rejects.toThrow(
      '"tpye" does not exist\n    tpye from events\n    ^',
    );
    await expect(query('select * from run')).rejects.toThrow('There are: events, runs');
    expect(await rows('select array[9007199254740993] as big')).toEqual([{ big: ['9007199254740993'] }]);
    await expect(query(`select 1${' + 1'.repeat(50_000)}`)).rejects.toThrow('stack depth limit');
    await expect(query('select 1 / 0')).rejects.toThrow(new UsageError('division by zero'));
  });
});

test('no statement writes', async () => {
  const statements = [
    'delete from events',
    "update events set type = 'x' returning seq",
    "insert into events values (0, 'x', null, null, now(), '{}')",
    'truncate events',
    'drop view runs',
    'create table t (a int)',
    'create temp table t (a int)',
    'select 1 into t',
    'select * from events for update',
    'with gone as (delete from events returning seq) select * from gone',
    'select 1; delete from events',
    'commit; delete from events',
    'commit',
    'set transaction read write',
    'reset role',
    'do $$ begin delete from events; end $$',
    'vacuum',
    "alter system set work_mem = '1MB'",
    "copy events to 'copied'",
    'explain analyze delete from events',
    'explain analyze create table t as select 1',
    "select set_config('role', 'none', true)",
    "select query_to_xml('delete from events returning 1', true, true, '')",
    "select query_to_xml('reset role', true, true, '')",
    'select lo_create(1)',
    "select pg_read_file('PG_VERSION')",
    'select * from internal.progress',
    '-- nothing',
  ];
  await withIndex(home, async (query) => {
    const state = () =>
      query('select current_user, (select count(*) from pg_class) as relations, count(*), min(type) from events');
    const before = await state();
    for (const statement of statements) await expect(query(statement), statement).rejects.toThrow(UsageError);
    expect(await state()).toEqual(before);
  });
});

test('the index follows the log, retractions too, and is rebuilt if it is damaged or of another log', async () => {
  const own = new Home(tempFolder());
  expect(await count(own)).toBe(0);
  await own.log.append([{ type: 'PlanPenalised', run: 'r', data: { test: 'hack', choices: [] } }]);
  expect((await sql(own, 'select reward, final from rewards')).rows).toEqual([{ reward: -0.5, final: false }]);
  const made = madeAt(own);
  await own.log.append([retraction('r', 'hack')]);
  expect((await sql(own, 'select * from rewards')).rows).toEqual([]);
  expect(madeAt(own)).toBe(made);

  const tables = own.path('sql', 'data', 'base', '5');
  for (const name of readdirSync(tables).filter((file) => Number(file) >= 16384))
    writeFileSync(`${tables}/${name}`, '');
  expect(await count(own)).toBe(2);
  cpSync(home.log.path, own.log.path);
  expect(await count(own)).toBe(eventsIn(home).length);
});

const endless = 'select count(*) from events a, events b, events c, events d, events e';

test('a long log is read by another thread to the same rows, and damage in it is named', async () => {
  const own = new Home(tempFolder());
  const filler = (run: string) => retraction(run, 'é'.repeat(2_600_000));
  await own.log.append([
    { type: 'PlanPenalised', run: 'ends', data: { test: 'hack', choices: [] } },
    { type: 'PlanPenalised', run: 'open\0', data: { test: 'hack', choices: [] } },
    ...['a', 'b', 'c', 'd'].map(filler),
    { type: 'RunFinished', run: 'ends', data: { status: 'failed', reasons: [] } },
  ]);
  const notices: string[] = [];
  const query = "select run, final, (select sum(length(data ->> 'test')) from events) from rewards order by seq";
  expect((await sql(own, query, { onNotice: (text) => notices.push(text) })).rows).toEqual([
    { run: 'ends', final: true, sum: 10_400_008 },
    { run: 'open�', final: false, sum: 10_400_008 },
  ]);
  expect(notices).toEqual([expect.stringContaining('Indexing 21 MB')]);

  rmSync(own.path('sql'), { recursive: true });
  appendFileSync(own.log.path, 'no event\n');
  await expect(count(own)).rejects.toThrow('cannot be read at line 8');
});

describe('the command', () => {
  test('exits 2 at its limit of time, and the index is kept', async () => {
    const [events, made] = [await count(home), madeAt(home)];
    expect(await solvitaJson(['sql', endless, '--seconds', '0.2', '--home', home.folder])).toMatchObject({
      exitCode: 2,
      json: { error: expect.stringContaining('stopped after 0.2 s') },
    });
    expect([await count(home), madeAt(home)]).toEqual([events, made]);
  });

  test('ends at Ctrl-C in the middle of a query, and the index is kept', async () => {
    const [events, made] = [await count(home), madeAt(home)];
    const seal = () => statSync(home.path('sql', 'seal'));
    const before = seal().mtimeMs;
    const running = solvita(['sql', endless, '--home', home.folder]);
    // The seal is renewed just before the query starts.
    await vi.waitUntil(() => seal().mtimeMs > before && seal().size > 0, { timeout: 60_000 });
    running.kill('SIGINT');
    expect(await running).toMatchObject({ signal: 'SIGINT' });
    expect([await count(home), madeAt(home)]).toEqual([events, made]);
  });

  test('is safe beside a writer and beside itself', async () => {
    const own = new Home(tempFolder());
    const args = ['sql', 'select count(*), coalesce(max(seq), 0) as last from events', '--home', own.folder];
    const [first, second] = await Promise.all([solvitaJson(args), solvitaJson(args), grow(own, 100)]);
    for (const { exitCode, json } of [first, second])
      expect([exitCode, json.rows[0].count]).toEqual([0, json.rows[0].last]);
    expect((await solvitaJson(args)).json.rows[0].count).toBe(eventsIn(own).length);
  });

  test('prints a table or CSV in which text stays text, and a write exits 2', async () => {
    const run = (query: string, ...flags: string[]) =>
      solvita(['sql', '-', '--home', home.folder, ...flags], { input: query });
    const query = `select '=1+1' as formula, -0.5 as number, e'a,"b"\\033[2J' as text, array[1] as list`;
    expect((await run(query, '--csv')).stdout).toBe(`formula,number,text,list\n'=1+1,-0.5,"a,""b""\\u{1b}[2J",[1]`);
    expect((await run(`\uFEFF${query};\r\n`)).stdout).toMatch(
      /^formula +number +text +list\n=1\+1 +-0.5 +a,"b"\\u\{1b\}\[2J +\[1\]\n\(1 row\)$/,
    );
    expect(await run('delete from events')).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('read-only'),
    });
  });
});
