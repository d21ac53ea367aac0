import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commands } from '../../src/cli/commands.ts';
import { packagePath } from '../../src/package-path.ts';
import { solvita } from '../support/cli.ts';

const all = Object.values(commands).flat();
const pages = ['README.md', ...readdirSync(packagePath('docs')).map((name) => `docs/${name}`)];
const manual = pages.flatMap((page) => (page.endsWith('.md') ? [readFileSync(packagePath(page), 'utf8')] : []));

/** The commands and options that a text's examples use, and that do not exist. */
function unknownIn(text: string) {
  return [...text.matchAll(/(?<=^|[ `])solvita ([a-z]+)([^`#&\n]*)/gm)].flatMap(([, name, rest]) => {
    const command = all.find((each) => each.name() === name);
    if (!command) return [name];
    const known = (command.commands[0] ?? command).options.flatMap(({ short, long }) => [short, long]);
    return (rest.match(/(?<= )--?[a-z][a-z-]*/g) ?? []).filter((flag) => !known.includes(flag));
  });
}

test.each(all.map((command) => command.name()))('the help of %s gives an example', async (name) => {
  const { exitCode, stdout } = await solvita([name, '--help']);
  expect(exitCode).toBe(0);
  expect(stdout).toContain(`Example:\n  solvita ${name}`);
  expect(unknownIn(stdout.slice(stdout.indexOf('Example:')))).toEqual([]);
});

test("the manual's examples use only commands and options that exist", () => {
  expect(unknownIn('solvita solve a.md --fast\nsolvita guess')).toEqual(['--fast', 'guess']);
  expect(manual.flatMap(unknownIn)).toEqual([]);
});
