import { readFileSync, statSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { at } from '../reading.ts';
import { maxBytes, tooLarge } from './limits.ts';

export function decoderFor(head: Uint8Array, fatal = true): InstanceType<typeof TextDecoder> {
  return new TextDecoder(getBOMEncoding(head) ?? 'utf-8', { fatal });
}

export function unixLines(text: string): string {
  return text.includes('\r') ? text.replace(/\r\r\n|\r\n?/g, '\n') : text;
}

/** A test's text as a judge feeds it: Unix line ends, and one after the last line. */
export function testText(text: string): string {
  const lines = unixLines(text);
  return lines === '' || lines.endsWith('\n') ? lines : `${lines}\n`;
}

export function readText(path: string, limit: number = maxBytes.record, fatal = true): string {
  return at(path, () => {
    if (statSync(path).size > limit) throw tooLarge('the file', limit);
    const bytes = readFileSync(path);
    return unixLines(decoderFor(bytes, fatal).decode(bytes));
  });
}
