import { createHash } from 'node:crypto';
import { appendFileSync, cpSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { firstHash } from '../../src/events/line.ts';

/** A home whose log is another's runs many times over, under new names. It takes a twentieth of a simulation's time. */
export function repeatHome(from: string, to: string, times: number): void {
  mkdirSync(to, { recursive: true });
  cpSync(join(from, 'blobs'), join(to, 'blobs'), { recursive: true });
  const lines = readFileSync(join(from, 'log.jsonl'), 'latin1').trimEnd().split('\n');
  let [seq, hash] = [0, firstHash];
  for (let copy = 0; copy < times; copy++) {
    const copied = lines.map((line) => {
      const rest = line.slice(line.indexOf(','), line.lastIndexOf(',"hash":'));
      const body = `{"seq":${++seq}${rest.replace('"run":"', `"run":"${copy}-`)}`;
      hash = createHash('sha256').update(hash).update(body, 'latin1').digest('hex');
      return `${body},"hash":"${hash}"}\n`;
    });
    appendFileSync(join(to, 'log.jsonl'), copied.join(''), 'latin1');
  }
}
