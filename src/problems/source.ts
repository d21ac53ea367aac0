import { dirname, extname, join, relative, resolve } from 'node:path';
import { UsageError } from '../errors.ts';
import { maxBytes } from './files/limits.ts';
import { isFile, isInside } from './files/paths.ts';
import { readText } from './files/text.ts';
import type { Language, Source } from './problem.ts';

const languages: Record<string, Language> = {
  '.c': 'c',
  '.C': 'cpp17',
  '.cc': 'cpp17',
  '.cpp': 'cpp17',
  '.cxx': 'cpp17',
  '.c++': 'cpp17',
  '.py': 'python3',
  '.py3': 'python3',
};

export function languageOf(path: string): Language | undefined {
  return languages[extname(path)] ?? languages[extname(path).toLowerCase()];
}

/** Comments in a legacy code page are common, and a compiler ignores them, so they are not refused. */
function readCode(path: string): string {
  return readText(path, maxBytes.source, false);
}

function namedFiles(text: string, language: Language): string[] {
  if (language === 'python3') {
    return [...text.matchAll(/^[ \t]*(?:from|import)[ \t]+(\w+)/gm)].map((match) => `${match[1]}.py`);
  }
  return [...text.matchAll(/^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]/gm)].map((match) => match[1]!);
}

export interface SourceOptions {
  /** Instead of the one that the extension names. */
  language?: Language;
  /** Other folders that hold included files. */
  includeFolders?: string[];
}

/** A program, with the files of its own folder that it includes or imports. */
export function readSource(path: string, options: SourceOptions = {}): Source {
  const language = options.language ?? languageOf(path);
  if (language === undefined) {
    throw new UsageError(`${path}: not a program in C, C++ or Python (${Object.keys(languages).join(' ')})`);
  }
  const text = readCode(path);
  const folders = [dirname(path), ...(options.includeFolders ?? [])];
  const files = new Map<string, string>();
  const wanted = namedFiles(text, language);
  for (const name of wanted) {
    const folder = folders.find((each) => isFile(resolve(each, name)) && isInside(each, resolve(each, name)));
    if (folder === undefined) continue;
    const key = relative(folder, resolve(folder, name));
    if (files.has(key) || key.startsWith('..') || resolve(folder, key) === resolve(path)) continue;
    const included = readCode(join(folder, key));
    files.set(key, included);
    wanted.push(...namedFiles(included, language).flatMap((inner) => [join(dirname(key), inner), inner]));
  }
  return files.size > 0 ? { language, text, files: Object.fromEntries(files) } : { language, text };
}
