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

export type Compilation = { ok: true; program: Program } | { ok: false; log: string };

const loadableSegment = 1;

/** The sum of the loadable segments of a 64-bit ELF file. */
export function staticBytesOf(path: string): number {
  const elf = withBytes({ path }, (bytes) => bytes.read(0, 4096));
  let total = 0;
  for (let index = 0; index < elf.readUInt16LE(56); index++) {
    const header = Number(elf.readBigUInt64LE(32)) + index * elf.readUInt16LE(54);
    if (elf.readUInt32LE(header) === loadableSegment) total += Number(elf.readBigUInt64LE(header + 40));
  }
  return total;
}
