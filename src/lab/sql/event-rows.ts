import type { Logged } from '../../events/event.ts';

// Rows of `events` in the binary format of `copy`, which Postgres takes in without looking for separators and quotes.

const bytesPerBatch = 4 << 20;
const header = Buffer.from('PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0', 'latin1');
const unicodeEscape = Buffer.from('\\u');
const columns = 6;
const postgresEpoch = Date.UTC(2000, 0);
const jsonbVersion = 1;
const roomForLengthsAndNumbers = 64;

/** Postgres takes neither a NUL nor half a surrogate pair. `JSON.stringify` escapes both, and no whole pair. */
export function storable(json: string): string {
  return json.replaceAll(/\\(?:\\|u0000|ud[89a-f]..)/g, (escape) => (escape === '\\\\' ? escape : '\uFFFD'));
}

export class EventRows {
  private buffer = Buffer.concat([header], bytesPerBatch);
  private end = header.length;

  get bytes(): Buffer {
    return this.buffer.subarray(0, this.end);
  }

  get isFull(): boolean {
    return this.end > 0.9 * bytesPerBatch;
  }

  /** `json` is the event's data. */
  add({ seq, type, run, id, time }: Logged, json: Buffer): void {
    const data = json.includes(unicodeEscape) ? Buffer.from(storable(json.toString())) : json;
    const characters = type.length + (run?.length ?? 0) + (id?.length ?? 0);
    const needed = this.end + roomForLengthsAndNumbers + 3 * characters + data.length;
    if (needed > this.buffer.length) this.buffer = Buffer.concat([this.bytes], needed);

    const { buffer } = this;
    this.end = buffer.writeInt16BE(columns, this.end);
    this.cell((start) => buffer.writeInt32BE(seq, start));
    for (const text of [type, run, id]) {
      if (text === undefined) this.end = buffer.writeInt32BE(-1, this.end);
      else this.cell((start) => start + buffer.write(text.replaceAll('\0', '\uFFFD'), start));
    }
    this.cell((start) => buffer.writeBigInt64BE(BigInt(Date.parse(time) - postgresEpoch) * 1000n, start));
    this.cell((start) => buffer.writeUInt8(jsonbVersion, start) + data.copy(buffer, start + 1));
  }

  /** `write` gives the end of what it wrote, and its length goes before it. */
  private cell(write: (start: number) => number): void {
    const start = this.end + 4;
    const end = write(start);
    this.buffer.writeInt32BE(end - start, this.end);
    this.end = end;
  }
}
