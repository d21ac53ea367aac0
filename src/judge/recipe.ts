import { readFileSync, statSync } from 'node:fs';
import { isAbsolute, join, normalize } from 'node:path';
import { messageOf, UsageError } from '../errors.ts';
import type { Language, Source } from '../problems/problem.ts';
import type { Build } from './program.ts';
import { findProgram, nativeSource } from './toolchain.ts';

/** All that decides what g++ makes of a source. */
export interface Recipe {
  files: Record<string, string>;
  /** The files to compile, and flags of this source alone. */
  inputs: string[];
  /** Flags that a precompiled header must share. */
  flags: string[];
  linkFlags: string[];
  usesStandardHeader: boolean;
}

export const mainFiles: Record<Language, string> = {
  c: 'main.c',
  cpp17: 'main.cpp',
  cpp20: 'main.cpp',
  python3: 'main.py',
};

const standards = { c: '-std=gnu17', cpp17: '-std=gnu++17', cpp20: '-std=gnu++20' };
export type NativeLanguage = keyof typeof standards;

// The vptr check probes memory through a pipe, which the sandbox denies, and would then blame every use of a stream.
const sanitizers = [
  '-fsanitize=address,undefined',
  '-fno-sanitize=vptr',
  '-fno-sanitize-recover=all',
  '-D_GLIBCXX_ASSERTIONS',
];

export function flagsOf(language: NativeLanguage, build: Build): string[] {
  return [standards[language], '-DONLINE_JUDGE', ...(build === 'sanitized' ? ['-O0', '-g1', ...sanitizers] : ['-O2'])];
}

/** The source's files by name, its own text among them. */
export function filesOf(source: Source): Record<string, string> {
  for (const name of Object.keys(source.files ?? {})) {
    if (isAbsolute(name) || normalize(name).split('/')[0] === '..' || name.includes('\0'))
      throw new UsageError(`A program's file must lie within its folder, and "${name}" does not.`);
  }
  return { ...source.files, [mainFiles[source.language]]: source.text };
}

function readTestlib(setting: string): string {
  try {
    return readFileSync(statSync(setting).isDirectory() ? join(setting, 'testlib.h') : setting, 'utf8');
  } catch (error) {
    throw new UsageError(`SOLVITA_TESTLIB must name testlib.h or its folder: ${messageOf(error)}`, { cause: error });
  }
}

export function recipeOf(source: Source, language: NativeLanguage, build: Build, testlibPath?: string): Recipe {
  const files = filesOf(source);
  const includes = (header: RegExp): boolean => Object.values(files).some((text) => header.test(text));
  const inputs = ['-I.', '-x', language === 'c' ? 'c' : 'c++', mainFiles[language], '-lm'];
  let usesStandardHeader = language !== 'c' && includes(/#\s*include\s*[<"]bits\/stdc\+\+\.h/);

  if (build === 'jury' && includes(/#\s*include\s*[<"]testlib\.h/)) {
    // testlib's own code dominates the compile time, and gains little from more.
    inputs.unshift('-O1', '-fwhole-program');
    if (testlibPath) files['testlib.h'] ??= readTestlib(testlibPath);
    if (files['testlib.h'] === undefined) {
      files['testlib.h'] = nativeSource('testlib.h');
      // Our header includes it anyway, and g++ takes a precompiled header only at the very top.
      inputs.unshift('-include', 'bits/stdc++.h');
      usesStandardHeader = true;
    }
  }
  const linkFlags = [
    ...(findProgram('ld.gold') && process.arch === 'x64' ? ['-fuse-ld=gold'] : []),
    ...(build === 'sanitized' ? [] : ['-static', '-s']),
  ];
  return { files, inputs, flags: flagsOf(language, build), linkFlags, usesStandardHeader };
}
