import type { Source } from '../problems/problem.ts';
import { withBytes } from './bytes.ts';

/**
 * `contest` is what a contest judge runs. `sanitized` stops at the first undefined behaviour.
 * `jury` is for generators, validators, checkers and interactors, and has testlib.h.
 */
export type Build = 'contest' | 'sanitized' | 'jury';

/** A compiled program. It keeps its source, so that it can be built again if the cache has dropped it. */
export interface Program {
  source: Source;
  build: Build;
  folder: string;
  command: string[];
  readable: string[];
  /** The memory that its code and global variables take. */
  staticBytes: number;
}

export type Compilation = { ok: true; program: Program } | { ok: false; log: string; isOverLimit: boolean };

const segments = { loadable: 1, interpreter: 3 };

/** Reads the program headers of a 64-bit ELF file. */
export function layoutOf(path: string): { staticBytes: number; isDynamic: boolean } {
  const elf = withBytes({ path }, (bytes) => bytes.read(0, 4096));
  const layout = { staticBytes: 0, isDynamic: false };
  for (let index = 0; index < elf.readUInt16LE(56); index++) {
    const header = Number(elf.readBigUInt64LE(32)) + index * elf.readUInt16LE(54);
    const type = elf.readUInt32LE(header);
    if (type === segments.loadable) layout.staticBytes += Number(elf.readBigUInt64LE(header + 40));
    if (type === segments.interpreter) layout.isDynamic = true;
  }
  return layout;
}
