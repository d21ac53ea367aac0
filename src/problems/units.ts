import { megabyte } from './files/limits.ts';

const timeUnits: [RegExp, number][] = [
  [/^(ms|msecs?|milliseconds?|мс|毫秒)$/i, 1],
  [/^(s|secs?|seconds?|с|сек|секунд[аы]?|秒)$/i, 1000],
  [/^(mins?|minutes?)$/i, 60_000],
];

const memoryUnits: [RegExp, number][] = [
  [/^(k|ki?b|kbytes?|k(ilo|ibi)bytes?|кб)$/i, 1 / 1024],
  [/^(m|mi?b|mbytes?|m(ega|ebi)bytes?|мб|мегабайта?)$/i, 1],
  [/^(g|gi?b|gbytes?|g(iga|ibi)bytes?|гб)$/i, 1024],
];

export function millisecondsOf(amount: number, unit: string): number | undefined {
  const factor = timeUnits.find(([name]) => name.test(unit))?.[1];
  // Parquet's 32-bit 0.1 is slightly more than that.
  return factor && Math.ceil(amount * factor - 1e-3);
}

/** Sources write 256 MB both as 256000000 and as 268435456 bytes; judges mean the same by either. */
export function megabytesOfBytes(bytes: number): number {
  return bytes % 1e6 === 0 && bytes % megabyte !== 0 ? bytes / 1e6 : Math.ceil(bytes / megabyte);
}

export function megabytesOf(amount: number, unit: string): number | undefined {
  if (/^(b|bytes?)$/i.test(unit)) return megabytesOfBytes(amount);
  const factor = memoryUnits.find(([name]) => name.test(unit))?.[1];
  return factor && Math.ceil(amount * factor);
}
