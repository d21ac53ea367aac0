import { messageOf } from '../errors.ts';
import { defaultLimits, type Limits, type Source } from '../problems/problem.ts';
import type { Execution } from './execution.ts';
import type { Compilation, Program } from './program.ts';
import { findCompiler } from './toolchain.ts';

export interface Check {
  name: string;
  ok: boolean;
  detail: string;
}

interface Runner {
  compile(source: Source): Promise<Compilation>;
  run(program: Program, request: { input: string; limits: Limits }): Promise<Execution>;
}

const text = `#include <cstdio>
#include <unistd.h>
int main() {
  std::printf("%s", __VERSION__);
  return std::fopen("/proc/version", "r") || fork() >= 0;
}
`;

/** Compiles and runs a C++ program that tries to read a file and to start a process. */
export async function probe(runner: Runner): Promise<Check[]> {
  let path: string;
  try {
    path = findCompiler().path;
  } catch (error) {
    return [{ name: 'compiler', ok: false, detail: messageOf(error) }];
  }
  try {
    const compiled = await runner.compile({ language: 'cpp17', text });
    if (!compiled.ok)
      return [{ name: 'compiler', ok: false, detail: `${path} cannot compile C++17:\n${compiled.log}` }];
    const { status, stdout } = await runner.run(compiled.program, { input: '', limits: defaultLimits });
    const ok = status === 'OK';
    const detail = ok ? 'Landlock, seccomp and resource limits hold' : `a trial of the sandbox ended in ${status}`;
    return [
      { name: 'compiler', ok: true, detail: `${path} ${stdout}` },
      { name: 'sandbox', ok, detail },
    ];
  } catch (error) {
    return [
      { name: 'compiler', ok: true, detail: path },
      { name: 'sandbox', ok: false, detail: messageOf(error) },
    ];
  }
}
