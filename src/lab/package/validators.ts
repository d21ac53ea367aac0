import { readFileSync } from 'node:fs';
import { protocolOf } from '../../judge/jury.ts';
import { packagePath } from '../../package-path.ts';
import { extensions } from '../../problems/extensions.ts';
import type { JuryProgram, Language, Source } from '../../problems/problem.ts';

/** Texts by path. */
export type Files = Record<string, string>;

const builds: Record<Language, string> = {
  c: 'gcc -O2 -I. -o program main.c -lm',
  cpp17: 'g++ -std=c++17 -O2 -I. -o program main.cpp',
  cpp20: 'g++ -std=c++20 -O2 -I. -o program main.cpp',
  python3: '',
};

const script = (...lines: string[]): string => ['#!/bin/sh', ...lines.filter(Boolean), ''].join('\n');
const beside = (name: string): string => `"$(dirname "$0")/${name}"`;

export function sourceFiles({ language, text, files }: Source): Files {
  const header: Files = text.includes('testlib.h')
    ? { 'testlib.h': readFileSync(packagePath('src/judge/native/testlib.h'), 'utf8') }
    : {};
  return { ...header, ...files, [`main.${extensions[language]}`]: text };
}

/** A testlib program, with scripts that translate ICPC's arguments and exit codes. */
function translated(source: Source, args: string, exits: string): Files {
  const start = source.language === 'python3' ? `python3 ${beside('main.py')}` : beside('program');
  return {
    ...sourceFiles(source),
    build: script(builds[source.language]),
    run: script(`${start} ${args}`.trim(), `case $? in 0) exit 42 ;; ${exits} esac`),
  };
}

export function outputValidator(checker: JuryProgram): Files {
  if (protocolOf(checker) === 'icpc') return sourceFiles(checker);
  return translated(checker, '"$1" /dev/stdin "$2" 2>"$3/judgemessage.txt"', '1 | 2 | 4 | 8) exit 43 ;; *) exit 1 ;;');
}

export function inputValidator(validator: Source): Files {
  return translated(validator, '', '42) exit 42 ;; *) exit 43 ;;');
}

/** The very validator that the run used. It needs Node, and nothing of Solvita. */
export function specValidator(spec: string): Files {
  return {
    'spec.json': `${JSON.stringify(JSON.parse(spec), undefined, 2)}\n`,
    'validate.mjs': readFileSync(packagePath('dist/spec-validator.mjs'), 'utf8'),
    build: script('command -v node || { echo "This validator needs Node.js."; exit 1; }'),
    run: script(`exec node ${beside('validate.mjs')}`),
  };
}
