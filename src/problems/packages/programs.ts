import { basename, join } from 'node:path';
import { filesUnder, inside, isFolder } from '../files/paths.ts';
import type { Source } from '../problem.ts';
import { languageOf, readSource } from '../source.ts';

const startsHere = (source: Source, name: string): boolean =>
  source.language === 'python3' ? /^(__)?main(__)?\.py$/.test(basename(name)) : /\bmain\s*\(/.test(source.text);

/** A package's program, which is a file or a folder. None if it is in a language that the judge does not run. */
export function programAt(root: string, name: string): Source | undefined {
  const names = isFolder(inside(root, name)) ? filesUnder(root, name).map((file) => join(name, file)) : [name];
  const sources = names
    .filter((file) => languageOf(file) !== undefined)
    .map((file) => ({ file, source: readSource(inside(root, file)) }))
    .filter(({ source }) => !/^#!.*python2\b/.test(source.text));
  const isIncluded = (file: string): boolean =>
    sources.some(({ source }) => source.files?.[basename(file)] !== undefined);
  const tops = sources.filter(({ file }) => !isIncluded(file));
  const main = tops.length === 1 ? tops[0] : tops.find(({ file, source }) => startsHere(source, file));
  if (!main || main.source.language === 'python3') return main?.source;
  // The judge compiles one file, so the other translation units are included in it.
  const others = tops.filter((other) => other !== main && other.source.language !== 'python3');
  return others.reduce((whole, { file, source }) => {
    const files = { ...whole.files, ...source.files, [basename(file)]: source.text };
    return { ...whole, text: `${whole.text}\n#include "${basename(file)}"\n`, files };
  }, main.source);
}
