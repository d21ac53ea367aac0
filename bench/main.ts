import { readdirSync } from 'node:fs';

// `npm run bench` runs every bench/*.bench.ts; `npm run bench -- NAME [ARGUMENT…]` runs one.
const [wanted, ...rest] = process.argv.slice(2);
const names = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.bench.ts'))
  .map((file) => file.replace('.bench.ts', ''));
if (wanted !== undefined && !names.includes(wanted))
  throw new Error(`No benchmark "${wanted}". There are: ${names.join(', ')}`);

for (const name of wanted === undefined ? names : [wanted]) {
  console.log(`\n## ${name}`);
  const bench = (await import(`./${name}.bench.ts`)) as { run: (args: string[]) => Promise<void> };
  await bench.run(rest);
}
