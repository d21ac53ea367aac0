import { appendFileSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { blobRefOf } from '../../src/events/blobs.ts';
import type { Entry } from '../../src/events/event.ts';
import { Home } from '../../src/events/home.ts';
import { firstHash, mostLineBytes } from '../../src/events/line.ts';
import { LogDamage, start } from '../../src/events/log.ts';
import { verify } from '../../src/events/verify.ts';
import { tempFolder } from '../support/folders.ts';
import { eventsIn } from '../support/solving.ts';

const note = (reason: string, run?: string, id?: string): Entry => ({
  type: 'ReplyRejected',
  run,
  id,
  data: { role: 'solver', reason },
});
const reasonsIn = (home: Home) => eventsIn(home, 'ReplyRejected').map(({ data }) => data.reason);
const texts = ['plain', 'é😀\ufffd\n"', 'last'];

async function written() {
  const home = new Home(tempFolder());
  await home.log.append(texts.map((text) => note(text, 'run')));
  const bytes = readFileSync(home.log.path);
  const lineOf = (at: number) => bytes.subarray(0, at).filter((byte) => byte === 10).length + 1;
  return { home, bytes, lineOf };
}

/** A first line with a right hash, whatever it holds. */
const chained = (body: string) => `${body},"hash":"${blobRefOf(firstHash + body).slice('sha256:'.length)}"}\n`;

describe('appending', () => {
  test('any text, run and id come back as written, and a filter sees the true run', async () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('\ud800', '\u2028', '\0', 'x'.repeat(300_000)),
    );
    const name = fc.option(fc.oneof(fc.string({ unit: 'binary' }), fc.string(), fc.constant('r'.repeat(200))), {
      nil: undefined,
    });
    const property = fc.asyncProperty(fc.array(fc.tuple(text, name, name), { maxLength: 6 }), async (rows) => {
      const home = new Home(tempFolder());
      const entries = rows.map((row) => note(...row));
      await Promise.all(entries.map((entry) => home.log.append([entry])));
      expect(eventsIn(home)).toEqual(entries.map((entry, at) => ({ ...entry, seq: at + 1, time: expect.any(String) })));
      const runs: unknown[] = [];
      home.log.read(
        start,
        () => true,
        (_, run) => runs.push(run) < 0,
      );
      expect(runs).toEqual(entries.map(({ run }) => run));
    });
    await fc.assert(property, { numRuns: 40 });
  });

  test('appends made at once each see all before them, and a bad one fails alone', async () => {
    const home = new Home(tempFolder());
    const counting = () => home.log.append(() => [note(`${eventsIn(home).length}`)]);
    const bad = { type: 'ReplyRejected', data: {} } as Entry;
    const results = await Promise.allSettled([counting(), home.log.append([note('half'), bad]), counting()]);
    expect(results).toMatchObject([{ value: { seq: 0 } }, { status: 'rejected' }, { value: { seq: 1 } }]);
    expect(reasonsIn(home)).toEqual(['0', '1']);
  });

  test('a line may fill the limit, and one byte more is refused', async () => {
    const home = new Home(tempFolder());
    await home.log.append([note('')]);
    const room = mostLineBytes - (readFileSync(home.log.path).length - 1);
    await expect(home.log.append([note('x'.repeat(room + 1))])).rejects.toThrow('limit of 16 MiB');
    await home.log.append([note('x'.repeat(room))]);
    await home.log.append([note('')]);
    expect(reasonsIn(home).map(({ length }) => length)).toEqual([0, room, 0]);
  });
});

describe('damage', () => {
  test('a log cut at any byte verifies, keeps its whole events and takes more', async () => {
    const { home, bytes, lineOf } = await written();
    const cuts = [0, bytes.length - 1, bytes.length - 2, ...fc.sample(fc.nat(bytes.length), 40)];
    for (const cut of cuts) {
      writeFileSync(home.log.path, bytes.subarray(0, cut));
      writeFileSync(`${home.log.path}.torn`, '');
      const { ok, events, tornBytes } = verify(home);
      expect([ok, events]).toEqual([true, lineOf(cut) - 1]);
      await home.log.append([note('more')]);
      // An event that lacks only its line break is kept.
      expect(reasonsIn(home)).toEqual([...texts.slice(0, lineOf(cut + 1) - 1), 'more']);
      const setAside = tornBytes === 0 || bytes[cut] === 10 ? [] : [...bytes.subarray(cut - tornBytes, cut), 10];
      expect([...readFileSync(`${home.log.path}.torn`)]).toEqual(setAside);
    }
  });

  test('any changed byte is found, and its line named', async () => {
    const { home, bytes, lineOf } = await written();
    const flips = fc.sample(fc.integer({ min: 1, max: 255 }), bytes.length).map((flip, at) => [at, bytes[at] ^ flip]);
    // The last of these decodes to the same text.
    for (const [at, byte] of [...flips, [20, 10], [bytes.indexOf('\ufffd'), 0xf0]]) {
      writeFileSync(home.log.path, bytes.with(at, byte));
      expect(verify(home)).toMatchObject({ ok: false, damage: [expect.stringContaining(`at line ${lineOf(at)} (`)] });
    }
  });

  test('nothing is appended after a damaged last line, and nothing is set aside', async () => {
    const { home, bytes } = await written();
    for (const damaged of [bytes.with(-1, 32), bytes.with(-100, 32)]) {
      writeFileSync(home.log.path, damaged);
      await expect(home.log.append([note('more')])).rejects.toThrow('at line 3');
      expect([...readFileSync(home.log.path)]).toEqual([...damaged]);
    }
  });

  test('a dropped, repeated or moved line is found', async () => {
    const { home, bytes } = await written();
    const [a, b, c] = bytes.toString().split(/(?<=\n)/);
    for (const text of [a + c, a + a + b, a + c + b, `${a}\n${b}`]) {
      writeFileSync(home.log.path, text);
      expect(verify(home)).toMatchObject({ ok: false, events: 1, damage: [expect.stringContaining('at line 2 (')] });
    }
  });

  test('a line that is no event is damage, even with a right hash', () => {
    const home = new Home(tempFolder());
    const event = { seq: 1, type: 'ReplyRejected', v: 1, time: '', data: { role: 'solver', reason: '' } };
    const read = (body: string) => () => (writeFileSync(home.log.path, chained(body)), eventsIn(home));
    const changed = (changes: object) => JSON.stringify({ ...event, ...changes }).slice(0, -1);
    expect(read(changed({}))()).toHaveLength(1);
    expect(read(changed({ v: 2 }))).toThrow('comes from a newer Solvita');
    const bodies = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.json().map((json) => json.slice(0, -1)),
      fc.jsonValue().map((data) => changed({ data })),
      fc.oneof(fc.jsonValue(), fc.constantFrom('constructor', '__proto__')).map((type) => changed({ type })),
      fc.constant(changed({ data: 0 }).slice(0, -1) + '['.repeat(50_000) + ']'.repeat(50_000)),
    );
    fc.assert(
      fc.property(bodies, (body) => {
        expect(read(body)).toThrow(LogDamage);
      }),
      { numRuns: 400 },
    );
  });

  test('a gigabyte without a line break is refused at the limit', async () => {
    const { home } = await written();
    truncateSync(home.log.path, 2 ** 30);
    expect(verify(home).damage).toEqual([expect.stringMatching(/at line 4 .*limit of 16 MiB/)]);
    await expect(home.log.append([note('more')])).rejects.toThrow('limit of 16 MiB');
  });

  test('a missing or changed blob is named, and text that only looks like one is not', async () => {
    const home = new Home(tempFolder());
    const refs = await Promise.all(['kept', 'missing', 'changed'].map((text) => home.blobs.put(text)));
    const written = refs.map((text): Entry => ({
      type: 'ArbiterWritten',
      data: { code: { text, language: 'cpp17' } },
    }));
    await home.log.append([...written, note(blobRefOf('never stored'))]);
    expect(verify(home)).toEqual({ ok: true, events: 4, blobs: 3, tornBytes: 0, damage: [] });
    rmSync(home.blobs.path(refs[1]));
    appendFileSync(home.blobs.path(refs[2]), ' ');
    expect(verify(home).damage).toEqual([
      expect.stringMatching(`^Line 2 .*${refs[1]} is missing`),
      expect.stringMatching(`^Line 3 .*${refs[2]} .* has been changed`),
    ]);
  });
});
