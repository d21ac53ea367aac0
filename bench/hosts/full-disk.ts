import { mkdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { Home } from '../../src/events/home.ts';
import { verify } from '../../src/events/verify.ts';
import { solvita } from '../../test/support/cli.ts';
import { startEndpoint } from '../../test/support/endpoint.ts';
import { replying } from '../../test/support/script.ts';
import { smallProblem, smallSolve } from '../../test/support/small-problem.ts';

/** Fills a small disk during each model call of a solve in turn. Gives how many solves stopped cleanly and then resumed. */
export async function fillDisk(folder: string): Promise<{ tried: number; recovered: number }> {
  const disk = join(folder, 'disk');
  const [ballast, home, problem] = [join(disk, 'ballast'), join(disk, 'home'), join(folder, 'problem.json')];
  mkdirSync(disk);
  writeFileSync(problem, JSON.stringify(smallProblem('disk')));
  await execa`mount -t tmpfs -o size=16m tmpfs ${disk}`;
  const reply = replying(smallSolve());
  let trigger: string | undefined;
  const endpoint = await startEndpoint((request) => {
    if (request.purpose === trigger) {
      trigger = undefined;
      const { bavail, bsize } = statfsSync(disk);
      writeFileSync(ballast, Buffer.alloc(Math.max(0, bavail - 4) * bsize, 1));
    }
    return reply(request);
  });
  const options = { env: { ...endpoint.env, SOLVITA_HOME: home } };
  const purposes = ['plan', 'draft', 'reference', 'analysis', 'repair'];
  let recovered = 0;
  try {
    for (trigger of purposes) {
      rmSync(home, { recursive: true, force: true });
      const stopped = await solvita(['solve', problem, '--seed', '1'], options);
      const wasSound = verify(new Home(home)).ok;
      rmSync(ballast);
      const resumed = await solvita(['resume', 'last'], options);
      const isClean = stopped.exitCode === 3 && stopped.stderr.includes('ENOSPC') && wasSound;
      if (isClean && resumed.exitCode === 0 && verify(new Home(home)).ok) recovered++;
      else console.error(stopped.stderr, resumed.stderr);
    }
  } finally {
    await endpoint.close();
    await execa`umount ${disk}`;
  }
  return { tried: purposes.length, recovered };
}
