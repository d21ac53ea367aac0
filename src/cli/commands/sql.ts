import { Option } from 'commander';
import { excerpt } from '../../excerpt.ts';
import type { SqlResult } from '../../lab/sql/query.ts';
import { command, type CommonOptions, homePath, positiveNumber } from '../command.ts';
import { notice, report, table } from '../output.ts';

const widestCell = 100;

function cellOf(value: unknown): string {
  if (value === null) return '';
  if (typeof value === 'number' && !Number.isInteger(value))
    return String(Number(value.toPrecision(Math.max(6, value.toFixed(2).length - 1))));
  return excerpt((typeof value === 'string' ? value : JSON.stringify(value)).replaceAll(/\s+/g, ' '), widestCell);
}

function asTable({ columns, rows }: SqlResult): string {
  const cells = rows.map((row) => columns.map((name) => cellOf(row[name])));
  return `${table([columns, ...cells])}\n(${rows.length} ${rows.length === 1 ? 'row' : 'rows'})`;
}

async function run(text: string, options: CommonOptions & { csv?: boolean; seconds?: number }): Promise<void> {
  // Only code that proves very hot is optimised: a short query is over before the compiler pays back its time.
  (await import('node:v8')).setFlagsFromString('--wasm-tiering-budget=100000000');
  const { Home } = await import('../../events/home.ts');
  const lab = await import('../../lab/sql.ts');
  const query = text === '-' ? await (await import('node:stream/consumers')).text(process.stdin) : text;
  const result = await lab.sql(new Home(homePath(options)), query, { seconds: options.seconds, onNotice: notice });
  if (!options.csv) return report(options, result, () => asTable(result));
  const { asCsv } = await import('../csv.ts');
  const { columns, rows } = result;
  process.stdout.write(asCsv([columns, ...rows.map((row) => columns.map((name) => row[name]))]));
}

export const sql = command(
  'sql',
  'run a read-only query over events, runs, calls, verdicts, hacks, choices and rewards',
  'sql "select role, avg(reward) from rewards group by role"',
  'sql "select * from calls" --csv > calls.csv',
)
  .argument('<query>', 'one PostgreSQL query; - is stdin')
  .addOption(new Option('--csv', 'print CSV').conflicts('json'))
  .option('--seconds <n>', 'stop the query after this long (default: 60)', positiveNumber)
  .action(run);
