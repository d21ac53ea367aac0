import { Home } from '../../src/events/home.ts';

// Appends for ever, and prints the number of each event once it is acknowledged. Long lines give a kill time to land in one.
const [folder, run] = process.argv.slice(2);
const { log } = new Home(folder);
for (let count = 1; ; count++) {
  const reason = 'x'.repeat(count % 4 === 0 ? 200_000 : 10);
  await log.append([{ type: 'ReplyRejected', run, id: String(count), data: { role: 'solver', reason } }]);
  console.log(count);
}
