import { chmodSync, chownSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa, execaSync } from 'execa';
import { afterAll, expect } from 'vitest';
import { packagePath } from '../../src/package-path.ts';
import { tempFolder } from '../support/folders.ts';

const nobody = 65534;
const current = { uid: process.getuid!(), gid: process.getgid!() };

/** Root can also play an ordinary user. */
export const users =
  current.uid === 0
    ? [
        { name: 'root', ...current },
        { name: 'an ordinary user', uid: nobody, gid: nobody },
      ]
    : [{ name: 'an ordinary user', ...current }];
type User = (typeof users)[number];

/** A folder that lasts for all tests of a file. */
export function lastingFolder(prefix: string) {
  const folder = mkdtempSync(join(tmpdir(), prefix));
  chmodSync(folder, 0o755);
  afterAll(() => {
    execaSync('chmod', ['-R', 'u+w', folder]);
    rmSync(folder, { recursive: true });
  });
  return folder;
}

/** Node and the built command, where every user can read them and none should write, with a space in the path. */
export function install() {
  const folder = lastingFolder('solvita install ');
  for (const part of ['package.json', 'dist', 'src/judge/native', 'node_modules/fs-native-extensions'])
    cpSync(packagePath(part), join(folder, part), { recursive: true, dereference: true });
  cpSync(process.execPath, join(folder, 'node'));
  execaSync('chmod', ['-R', 'a=rX', folder]);
  return folder;
}

export function folderOf({ uid, gid }: User, files: Record<string, string>) {
  const folder = tempFolder(files);
  for (const name of ['', ...readdirSync(folder, { recursive: true, encoding: 'utf8' })])
    chownSync(join(folder, name), uid, gid);
  return folder;
}

/** Gives the user an empty home folder, and returns their `solvita judge --json`. */
export function judgeCommandOf({ uid, gid }: User, installation: string) {
  const HOME = lastingFolder('solvita user ');
  chownSync(HOME, uid, gid);
  return (cwd: string, args: string[], env = {}) =>
    execa(join(installation, 'node'), [join(installation, 'dist/solvita.js'), 'judge', '--json', ...args], {
      cwd,
      uid,
      gid,
      env: { HOME, PATH: process.env.PATH, ...env },
      extendEnv: false,
      reject: false,
    });
}

function processes() {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      const [, name, state, parent] = /\((.*)\) (\S) (\d+)/s.exec(readFileSync(`/proc/${pid}/stat`, 'utf8'))!;
      return state === 'Z' ? [] : [{ pid: Number(pid), name, parent: Number(parent) }];
    } catch {
      return [];
    }
  });
}

function descendantsOf(ancestor: number, all = processes()): ReturnType<typeof processes> {
  return all.filter(({ parent }) => parent === ancestor).flatMap((child) => [child, ...descendantsOf(child.pid, all)]);
}

/** All descendants of a process, once `isReady` holds for one of them. */
export async function familyOf(ancestor: number, isReady: (member: { pid: number; name?: string }) => boolean) {
  let family: ReturnType<typeof processes> = [];
  await expect.poll(() => (family = descendantsOf(ancestor)).some(isReady), { timeout: 200_000 }).toBe(true);
  return family;
}

export async function expectGone(family: { pid: number }[]) {
  const survivors = () => processes().filter(({ pid }) => family.some((member) => member.pid === pid));
  await expect.poll(survivors, { timeout: 20_000 }).toEqual([]);
}
