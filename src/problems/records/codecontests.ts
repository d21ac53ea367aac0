import * as z from 'zod';
import type { Language, Sample, Submission, Verdict } from '../problem.ts';
import { parseFields } from '../reading.ts';
import { megabytesOfBytes } from '../units.ts';
import { Known, optional, paired, type RecordFormat, Text } from './fields.ts';

const Tests = optional(z.object({ input: z.array(z.string()), output: z.array(z.string()) }));
/** An enumeration, which is exported as its number or as its name. */
const Label = z.union([z.int(), z.string()]);
const Solutions = optional(z.object({ language: z.array(Label), solution: z.array(z.string()) }));

const CodeContests = z.object({
  name: optional(z.string()),
  description: z.string(),
  public_tests: Tests,
  private_tests: Tests,
  generated_tests: Tests,
  solutions: Solutions,
  incorrect_solutions: Solutions,
  difficulty: optional(Label),
  cf_rating: Known,
  cf_tags: optional(z.array(z.string())),
  time_limit: optional(z.object({ seconds: Known, nanos: Known })),
  memory_limit_bytes: Known,
  input_file: optional(z.string()),
});

const languages = new Map<number | string, Language>([
  [2, 'cpp17'],
  ['CPP', 'cpp17'],
  [3, 'python3'],
  ['PYTHON3', 'python3'],
]);
const levels = ['', 'easy', 'medium', 'hard', 'harder', 'hardest', '', ...'abcdefghijklmnopqrstuv'.split('')];

export function codeContestsDifficulty(label: number | string | undefined): string | undefined {
  const level = typeof label === 'number' ? levels[label] : levels.find((name) => name === label?.toLowerCase());
  return level ? `codecontests:${level}` : undefined;
}

/** `1575_A. Another Sorting Problem` holds an id and a title. */
export function splitName(name: string | undefined): { id?: string; title?: string } {
  const [, id, title] = /^(\d+_\w+)\.\s(.+)$/.exec(name?.trim() ?? '') ?? [];
  return id === undefined ? { id: name, title: name } : { id, title };
}

function submissionsOf(solutions: z.infer<typeof Solutions>, verdict: Verdict): Submission[] {
  return (solutions?.solution ?? []).flatMap((text, index) => {
    const language = languages.get(solutions?.language[index] ?? 0);
    return language ? [{ source: { language, text }, verdict }] : [];
  });
}

export const codeContests: RecordFormat = {
  matches: (record) => 'description' in record && 'public_tests' in record && !Array.isArray(record.public_tests),
  read(record, { note }) {
    const fields = parseFields(CodeContests, record);
    const group = (field: 'public_tests' | 'private_tests' | 'generated_tests'): Sample[] =>
      paired(fields[field]?.input ?? [], fields[field]?.output ?? [], field);
    const { seconds = 0, nanos = 0 } = fields.time_limit ?? {};
    if (fields.input_file) note('the statement names an input file; programs are judged on stdin and stdout');
    return {
      format: 'cf_rating' in record || 'source' in record ? 'CodeContests' : 'CodeContests (AlphaCodium)',
      ...splitName(fields.name),
      statement: fields.description,
      timeLimitMs: seconds * 1000 + Math.round(nanos / 1e6) || undefined,
      memoryLimitMb: fields.memory_limit_bytes && megabytesOfBytes(fields.memory_limit_bytes),
      samples: group('public_tests'),
      tests: [...group('private_tests'), ...group('generated_tests')],
      tags: fields.cf_tags,
      rating: fields.cf_rating,
      difficulty: codeContestsDifficulty(fields.difficulty),
      // The set does not say how an incorrect solution failed.
      submissions: [...submissionsOf(fields.solutions, 'AC'), ...submissionsOf(fields.incorrect_solutions, 'WA')],
    };
  },
};

const ListedOutput = z.object({
  input: Text,
  output: z.union([Text, z.tuple([Text], Text).transform(([first]) => first)], 'expected a list of answers'),
});

const MapCoder = z.object({
  name: optional(z.string()),
  description: z.string(),
  sample_io: z.array(ListedOutput),
  test_list: optional(z.array(ListedOutput)),
  tags: optional(z.array(z.string())),
  difficulty: optional(Label),
});

export const mapCoder: RecordFormat = {
  matches: (record) => 'description' in record && 'sample_io' in record,
  read(record) {
    const fields = parseFields(MapCoder, record);
    return {
      format: 'CodeContests (MapCoder)',
      // Its `id` is the contest's, which several problems share.
      ...splitName(fields.name),
      statement: fields.description,
      samples: fields.sample_io,
      tests: fields.test_list,
      tags: fields.tags,
      difficulty: codeContestsDifficulty(fields.difficulty),
    };
  },
};
