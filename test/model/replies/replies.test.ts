import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { fenced } from '../../../src/model/prompts.ts';
import { answerOf, longestReply } from '../../../src/model/replies/answer.ts';
import { dataIn } from '../../../src/model/replies/data.ts';
import { fencedBlocks } from '../../../src/model/replies/fences.ts';
import { MalformedReply } from '../../../src/model/replies/malformed.ts';
import { applyPatch, patchIn } from '../../../src/model/replies/patch.ts';
import { labelledProgram, programIn } from '../../../src/model/replies/program.ts';

const answer = (text: string) => answerOf({ text, truncated: false });
const code = (n: number) => `#include <cstdio>\nint main() {\n  return ${n};\n}\n`;
const cpp = (n: number, info = 'cpp') => `${fenced(code(n), info)}\n`;
const block = (search: string, replace: string) => `<<<<<<< SEARCH\n${search}\n=======\n${replace}\n>>>>>>> REPLACE\n`;

describe('answers', () => {
  test.each(['draft code</think>final', '<think>a</think>b<think>c</think>\nfinal', 'final\n<think>more'])(
    '%j',
    (text) => {
      expect(answer(text)).toBe('final');
    },
  );
  test('a program may print a tag', () => expect(answer('puts("</think>");')).toBe('puts("</think>");'));
  test.each([' \n', `<think>${cpp(1)}`, 'a</think>'])('%j holds none', (text) =>
    expect(() => answer(text)).toThrow(MalformedReply),
  );
  test('too long', () => expect(() => answer('x'.repeat(longestReply + 1))).toThrow('longer than'));
  test('cut off', () => expect(() => answerOf({ text: cpp(1), truncated: true })).toThrow('cut off'));
});

describe('programs', () => {
  test.each([
    `${cpp(0)}Better:\n${cpp(1)}Output:\n\`\`\`\n3\n\`\`\``,
    `${cpp(1, 'C++17')}${fenced('// int main() {\nputs("main() {");', 'cpp')}\n${cpp(0, 'java')}`,
    `${cpp(0)}Better:\n${code(1)}\`\`\`\nDone.`,
    `Hm.\n\`\`\`\nSo:\n${cpp(1)}`,
    `Write \`\`\`cpp first.\n${cpp(1, '')}`,
    `Here: \`\`\`cpp\n${code(1)}\`\`\``,
    `\`\`\`cpp\n${code(1)}`,
    `\`\`\`cpp\n${code(1).trimEnd()}\`\`\`\nDone.`,
    `${code(1)}That is all.`,
    cpp(1).replaceAll('\n', '\r\n'),
    cpp(1).replace(/^/gm, '   '),
  ])('%j', (text) => expect(programIn(text)).toBe(code(1)));

  test('a raw string opens no comment', () => {
    const program = `auto art = R"x(\n/*\n)x";\n${code(1)}`;
    expect(programIn(fenced(program.trimEnd(), 'cpp'))).toBe(program);
  });

  test.each([
    'I will write it.',
    '```cpp\n```',
    fenced('int main();', 'cpp'),
    fenced(block('int main() {', 'int main() { f();'), 'cpp'),
  ])('%j holds none', (text) => expect(() => programIn(text)).toThrow(MalformedReply));

  test('labels come from the fence, the heading or a comment', () => {
    const checker = `// checker\n${code(3)}`;
    const text = `Not a checker:\n${cpp(1, 'cpp reference')}### Generator, for the reference\n\n${cpp(2)}${fenced(checker, 'cpp')}`;
    expect(['reference', 'generator', 'checker', 'validator'].map((label) => labelledProgram(text, label))).toEqual([
      code(1),
      code(2),
      checker,
      undefined,
    ]);
  });
});

describe('patches', () => {
  const source = 'int max = 0;\nif (a) {\n\treturn 0;\n}\nreturn 0;\n';
  const patched = (text: string, from = source) => applyPatch(from, patchIn(text));

  test('a promise is no patch', () => expect(patchIn('Fix\n=======\nI will patch it.')).toEqual([]));
  test.each([
    [
      fenced(block('if (a)', "if (c == '$' || $$)")),
      "int max = 0;\nif (c == '$' || $$) {\n\treturn 0;\n}\nreturn 0;\n",
    ],
    [block('  if (a) {\r\n    return 0; \r\n  }', 'f();'), 'int max = 0;\nf();\nreturn 0;\n'],
  ])('%j applies', (text, result) => expect(patched(text)).toBe(result));
  test('CRLF is kept', () => expect(patched(block('a\nb', 'c\nd'), 'a\r\nb\r\n')).toBe('c\r\nd\r\n'));
  test.each([
    [block('int ans = 0;', ''), /block 1 is not in the program[^]*int ans/],
    [block('x = 0;', 'x = 1;'), /not in the program/],
    [block('', 'x'), /block 1 is empty/],
    [block('return 0;', ''), /matches 2 places/],
    [block('    return 0;', ''), /matches 2 places/],
    [block('int', 'long') + block('(a)', '(b)') + block('nope', ''), /block 3.*no block was applied/],
    [block('int', 'int'), /changes nothing/],
    [`${block('int', 'long')}<<<<<<< SEARCH\na`, /Block 2.*not closed/],
    [block('a\n=======', 'b'), /exactly one/],
  ])('%j is refused', (text, reason) => expect(() => patched(text)).toThrow(reason));

  test('a block applies just when it matches once, overlaps counted', () => {
    const text = (maxLength: number) => fc.string({ unit: fc.constantFrom('(', ')'), minLength: 1, maxLength });
    fc.assert(
      fc.property(text(14), text(5), (from, search) => {
        const count = from.split('').filter((_, at) => from.startsWith(search, at)).length;
        if (count === 1) expect(patched(block(search, '$&'), from)).toBe(from.split(search).join('$&'));
        else expect(() => patched(block(search, '$&'), from)).toThrow(count ? `matches ${count} places` : 'not in');
      }),
    );
  });
});

describe('data', () => {
  const json = (text: string) => fenced(text, 'json');
  test.each([
    [`${json('{"a": 0}')}\nNo:\n${json('{"a": 1}')}\n${cpp(0)}`, 1],
    ['For {1, 2} we get {"a": "}"}, as {said}.', '}'],
    [json('{\n\t"a": [1,], // it\'s "one\n /* b */\n}'), [1]],
    [json('{"a": "http://x // y"}'), 'http://x // y'],
    [json('{"a": "1\n2"}'), '1\n2'],
    [json('{"a": [9007199254740993, -1e18, 2e5, 1e-6]}'), ['9007199254740993', '-1000000000000000000', 200000, 1e-6]],
    [
      json(String.raw`{"a": "$1 \le n \times \frac{a}{b} \neq \sum \underline{x}$\nNext"}`),
      `${String.raw`$1 \le n \times \frac{a}{b} \neq \sum \underline{x}$`}\nNext`,
    ],
    [json(String.raw`{"a": "3\ne\nu v"}`), '3\ne\nu v'],
    [fenced(String.raw`a: "n \le 5"`, 'yaml'), String.raw`n \le 5`],
    [fenced('a: 01'), '01'],
    ['a:\n  - 2*10^5', ['2*10^5']],
  ])('%j', (text, a) => expect(dataIn(text, z.object({ a: z.unknown() }))).toEqual({ a }));

  const Plan = z.object({ tags: z.array(z.string()), note: z.string().optional() });
  test('null for an absent field and an unquoted number cost no call', () => {
    expect(dataIn('{"tags": [1.50], "note": null}', Plan)).toEqual({ tags: ['1.50'] });
  });
  test.each([
    ['I will send it.', /no JSON or YAML/],
    ['{"note": "x"}', /tags: .*expected array/],
    [json('{"tags": ["a" "b"]}'), /cannot be parsed.*line 1/],
    [json('{"tags": ["a"'), /cannot be parsed/],
    [json('['.repeat(100_000)), /nested/],
    [json(`"${'x'.repeat(200_000)}"`), /longer than/],
  ])('%# is refused', (text, reason) => expect(() => dataIn(text, Plan)).toThrow(reason));

  test('any JSON comes back as it was', () => {
    const leaf = fc.oneof(
      fc.string(),
      fc.string({ unit: 'grapheme' }),
      fc.integer(),
      fc.boolean(),
      fc.constant('1 2\n3\n'),
    );
    fc.assert(
      fc.property(
        fc.record({ a: fc.array(fc.oneof(leaf, fc.record({ b: leaf }))) }),
        fc.constantFrom('', '\t', '  '),
        (value, indent) => {
          const text = JSON.stringify(value, undefined, indent);
          for (const reply of [json(text), `So ${text}.`]) expect(dataIn(reply, z.unknown())).toEqual(value);
        },
      ),
    );
  });
});

test('any reply gives a result or a MalformedReply', () => {
  const pieces = [
    ...'{}[]":,\\\'*&- \n'.split(''),
    '\n```',
    'json\n',
    'yaml\n',
    'cpp\n',
    '"a":',
    '</think>',
    '//',
    code(0),
    ...block('a', 'b').split(/(?=\n)/),
  ];
  const parsers = [
    answer,
    fencedBlocks,
    programIn,
    (text: string) => labelledProgram(text, 'checker'),
    (text: string) => applyPatch('a', patchIn(text)),
    (text: string) => dataIn(text, z.object({ a: z.string() })),
  ];
  const outcome = (parse: (text: string) => unknown, text: string) => {
    try {
      parse(text);
      return true;
    } catch (error) {
      return error instanceof MalformedReply;
    }
  };
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 40, size: 'max' }), (text) =>
      parsers.every((parse) => outcome(parse, text)),
    ),
    { numRuns: 1500 },
  );
});
