import * as z from 'zod';
import type { JuryProgram } from '../problem.ts';
import { parseFields } from '../reading.ts';
import { withSections } from '../statement/statement.ts';
import { millisecondsOf } from '../units.ts';
import { Known, optional, Pair, type RecordFormat, Text } from './fields.ts';

const Prose = optional(z.string());

const OpenR1 = z.object({
  id: optional(Text),
  title: Prose,
  description: Prose,
  input_format: Prose,
  output_format: Prose,
  interaction_format: Prose,
  note: Prose,
  editorial: Prose,
  time_limit: Known,
  memory_limit: Known,
  rating: Known,
  tags: optional(z.array(z.string())),
  examples: optional(z.array(Pair)),
  official_tests: optional(z.array(Pair)),
  official_tests_complete: optional(z.boolean()),
  input_mode: Prose,
  generated_checker: Prose,
});

/**
 * The set's checkers take (input, answer, output) and print a score, so they are wrapped to speak testlib's protocol.
 * They crash on malformed output; that is the program's fault only if the jury's own answer passes.
 */
function wrappedChecker(source: string): JuryProgram {
  const text = `import contextlib, io, sys
SOURCE = ${JSON.stringify(source)}
def accepts(given, answer, output):
    sys.argv, printed = ['checker.py', given, answer, output], io.StringIO()
    with contextlib.suppress(Exception, SystemExit), contextlib.redirect_stdout(printed):
        exec(SOURCE, {'__name__': '__main__'})
    return printed.getvalue().split()[-1:] in (['1'], ['100'], ['1.0'])
given, output, answer = sys.argv[1:4]
sys.exit(0 if accepts(given, answer, output) else 1 if accepts(given, answer, answer) else 3)
`;
  return { language: 'python3', text, protocol: 'testlib' };
}

export const openR1: RecordFormat = {
  matches: (record) => 'input_format' in record && ('official_tests' in record || 'examples' in record),
  read(record, { note }) {
    const fields = parseFields(OpenR1, record);
    if (fields.official_tests_complete === false) note('the set holds only some of the official tests');
    if (fields.input_mode && fields.input_mode !== 'stdio')
      note('the statement names an input file; programs are judged on stdin and stdout');
    return {
      format: 'open-r1/codeforces',
      id: fields.id,
      title: fields.title,
      statement: withSections(fields.description, {
        Input: fields.input_format,
        Output: fields.output_format,
        Interaction: fields.interaction_format,
        Note: fields.note,
      }),
      timeLimitMs: fields.time_limit && millisecondsOf(fields.time_limit, 's'),
      memoryLimitMb: fields.memory_limit,
      samples: fields.examples,
      tests: fields.official_tests,
      checker: fields.generated_checker ? wrappedChecker(fields.generated_checker) : undefined,
      interactive: Boolean(fields.interaction_format),
      tags: fields.tags,
      rating: fields.rating,
      editorial: fields.editorial,
    };
  },
};
