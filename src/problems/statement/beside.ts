import { basename, dirname, join } from 'node:path';
import { maxBytes } from '../files/limits.ts';
import { filesUnder, inside, namesIn } from '../files/paths.ts';
import { testFile, textOf } from '../files/test-file.ts';
import type { Sample, Test } from '../problem.ts';
import type { Draft, Reading } from '../reading.ts';

const testFolder = /^(samples?|examples?|tests?|test_?cases|secret|hidden|data)$/i;
const notStatement =
  /^(readme|licen[sc]e|copying|changelog|notes?|cmakelists|requirements|editorial|solution|tutorial|(in|out)(put)?|ans(wer)?|expected)([\d._ -].*)?\.\w+$/i;

export function isStatementName(name: string): boolean {
  return /\.(md|markdown|txt|x?html?|tex)$/i.test(name) && !notStatement.test(name);
}

const stemOf = (name: string): string => name.replace(/\.\w+$/, '').toLowerCase();

/** `a.md` owns `a.in`, `a1.in` and `a-big.in`, but not `ab.in`; `p1.md` does not own `p10.in`. */
function isNamedAfter(file: string, statement: string): boolean {
  const [name, stem] = [basename(file).toLowerCase(), stemOf(statement)];
  return name.startsWith(stem) && (/\d$/.test(stem) ? /^[._ -]/ : /^[\d._ -]/).test(name.slice(stem.length));
}

function inputsOf(statement: string, names: string[], files: string[], { note }: Reading): string[] {
  const others = names.filter((name) => isStatementName(name) && stemOf(name) !== stemOf(statement));
  const inputs = files.filter((file) => /\.in$/i.test(file));
  const isOthers = (file: string): boolean =>
    others.some(
      (other) =>
        isNamedAfter(file, other) &&
        (!isNamedAfter(file, statement) || stemOf(other).length > stemOf(statement).length),
    );
  const unclaimed = inputs.filter((file) => !isOthers(file));
  if (others.length === 0 || /^(problem|statement)\./i.test(statement)) return unclaimed;
  const own = unclaimed.filter((file) => isNamedAfter(file, statement));
  if (own.length < unclaimed.length)
    note('the folder has several statements, so .in files not named after one are left out');
  return own;
}

/** The word does not count within the statement's own name: `sample-size1.in` is a hidden test of `sample-size.md`. */
function isSample(file: string, statement: string): boolean {
  const stem = stemOf(statement);
  const own = isNamedAfter(file, statement) && !/^(sample|example)s?$/.test(stem) ? stem.length : 0;
  return /(?<![a-z])(sample|example)/i.test(`${dirname(file)}/${basename(file).slice(own)}`);
}

const tokens = (text: string): string => text.trim().split(/\s+/).join(' ');

/** Adds the `.in` and `.out` or `.ans` files beside a statement. Only those called samples may reach a prompt. */
export async function withFilesBeside(draft: Draft, statement: string, reading: Reading): Promise<Draft> {
  const { folder, note } = reading;
  const names = namesIn(folder);
  const nested = names
    .filter((name) => testFolder.test(name))
    .flatMap((name) => filesUnder(folder, name).map((file) => `${name}/${file}`));
  const files = [...names, ...nested];
  const byLowerCase = new Map(files.map((file) => [file.toLowerCase(), file]));
  const samples = new Map<string, Sample>(draft.samples?.map((sample) => [tokens(sample.input), sample]));
  const tests: Test[] = [];
  for (const file of inputsOf(statement, names, files, reading)) {
    // Where both exist, `.out` is usually what the user's own program printed.
    const answer = byLowerCase.get(`${stemOf(file)}.ans`) ?? byLowerCase.get(`${stemOf(file)}.out`);
    if (answer === undefined) {
      note(`${join(folder, file)} has no .out or .ans file, and is left out`);
      continue;
    }
    const [input, output] = [await testFile(inside(folder, file)), await testFile(inside(folder, answer))];
    if (isSample(file, statement)) {
      const sample = { input: textOf(input, maxBytes.statement), output: textOf(output, maxBytes.statement) };
      samples.set(tokens(sample.input), sample);
    } else tests.push({ name: file.slice(0, -3), input, output });
  }
  if (samples.size === 0 && tests.length > 0) {
    note('the .in files count as hidden tests; put "sample" in the name of those that the model may see');
  }
  return { ...draft, samples: [...samples.values()], tests };
}
