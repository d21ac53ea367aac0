import { UsageError } from '../../errors.ts';

/** Opcodes that frame or remember a value, by the bytes that follow each. */
const skipped = new Map([
  [0x80, 1], // PROTO
  [0x95, 8], // FRAME
  [0x94, 0], // MEMOIZE
  [0x71, 1], // BINPUT
  [0x72, 4], // LONG_BINPUT
]);

/** Opcodes that hold a string, by the bytes of its length. */
const strings = new Map([
  [0x8c, 1], // SHORT_BINUNICODE
  [0x58, 4], // BINUNICODE
  [0x8d, 8], // BINUNICODE8
]);

const stop = 0x2e;

/** The one string in a Python pickle. Every opcode that could build or call anything is refused. */
export function unpickleString(bytes: Buffer): string {
  let text: string | undefined;
  for (let at = 0; at < bytes.length;) {
    const opcode = bytes[at++]!;
    const width = strings.get(opcode);
    if (opcode === stop && text !== undefined) return text;
    if (skipped.has(opcode)) at += skipped.get(opcode)!;
    else if (width !== undefined && text === undefined) {
      const length = bytes.subarray(at, at + width).reduceRight((sum, byte) => sum * 256 + byte, 0);
      text = bytes.toString('utf8', at + width, at + width + length);
      at += width + length;
    } else
      throw new UsageError(`the pickle holds more than one string (opcode 0x${opcode.toString(16)}); it is never run`);
  }
  throw new UsageError('the pickle is cut short');
}
