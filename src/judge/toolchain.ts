import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { execa } from 'execa';
import { Fault } from '../errors.ts';
import { packagePath } from '../package-path.ts';
import type { Cache } from './cache.ts';

export interface Tool {
  path: string;
  /** Changes when the tool is upgraded. */
  identity: string;
  /** What it reads in order to work. */
  readable: string[];
}

/** What a dynamically linked program loads. */
export const systemLibraries = ['/lib', '/lib64', '/usr/lib', '/usr/lib64', '/etc/ld.so.cache'];

export function nativeSource(name: string): string {
  return readFileSync(packagePath('src/judge/native', name), 'utf8');
}

function searchPath(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
}

/** The system's own copy comes first: one earlier in PATH is often a wrapper, which cannot work confined. */
export function findProgram(name: string): string | undefined {
  const folders = searchPath().toSorted((a, b) => Number(b === '/usr/bin') - Number(a === '/usr/bin'));
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

function requireProgram(name: string): string {
  const path = findProgram(name);
  if (path === undefined) throw new Fault(`${name} is not installed. On Debian or Ubuntu: apt-get install ${name}`);
  return path;
}

function identityOf(path: string): string {
  const { size, mtimeMs } = statSync(path);
  return `${realpathSync(path)} ${size} ${mtimeMs}`;
}

export function findCompiler(): Tool {
  if (process.platform !== 'linux' || !['x64', 'arm64'].includes(process.arch))
    throw new Fault(
      'Programs can be confined only on Linux, on x86-64 or arm64. On macOS and Windows, use Docker or WSL2.',
    );
  const path = requireProgram('g++');
  // Not all of /usr: containers keep their users' projects in /usr/src.
  const prefixes = new Set(['/usr', dirname(dirname(realpathSync(path)))]);
  const parts = [...prefixes].flatMap((prefix) =>
    ['bin', 'include', 'lib', 'lib64', 'libexec'].map((part) => join(prefix, part)),
  );
  return { path, identity: identityOf(path), readable: [...systemLibraries, '/bin', '/usr/local/include', ...parts] };
}

export async function findPython(): Promise<Tool> {
  const ask = 'import sys; print(sys.executable); print(sys.base_prefix)';
  const { stdout, failed, message } = await execa(requireProgram('python3'), ['-ISc', ask], { reject: false });
  const [executable, prefix] = stdout.split('\n');
  if (failed || !executable || !prefix) throw new Fault(`python3 does not run: ${message}`);
  const path = realpathSync(executable);
  return { path, identity: identityOf(path), readable: [...systemLibraries, path, join(prefix, 'lib')] };
}

/** The launcher is our own code, and the only thing that is compiled unconfined. */
export async function buildLauncher(cache: Cache, compiler: Tool): Promise<string> {
  const entry = cache.entry(compiler.identity, ...['launcher.c', 'confine.h', 'cores.h'].map(nativeSource));
  await cache.ensure(entry, async (draft) => {
    const source = packagePath('src/judge/native/launcher.c');
    const flags = ['-x', 'c', '-O1', '-static', '-pipe', '-s', source, '-o', join(draft, 'launcher')];
    const { failed, stderr, shortMessage } = await execa(compiler.path, flags, { reject: false });
    if (failed)
      throw new Fault(
        `The sandbox cannot be built. It needs g++ and the static C and C++ libraries (on Fedora: glibc-static and libstdc++-static).\n${stderr || shortMessage}`,
      );
  });
  return join(entry, 'launcher');
}
