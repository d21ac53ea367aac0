import { Composer, type CST, type Document, isScalar, isSeq, Lexer, LineCounter, Parser, visit } from 'yaml';
import { messageOf, UsageError } from '../../errors.ts';
import { at } from '../reading.ts';
import { checkNesting, maxBytes, maxCount, maxNesting, tooDeep } from './limits.ts';
import { readText } from './text.ts';

const testFields = new Set(['input', 'output']);
const textFields = new Set(['id', 'title', 'name', 'statement', ...testFields]);

/** The library builds values by recursion, and its tree is far larger than the text, so both are bounded first. */
function* boundedTokens(text: string, lines: LineCounter): Iterable<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  const line = (): number => lines.linePos(parser.offset).line;
  lines.addNewLine(0);
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === 'document') count = 0;
      yield token;
    }
    if (parser.stack.length > maxNesting.value) throw tooDeep(`line ${line()}: the YAML`);
    if (++count > maxCount.yamlTokens)
      throw new UsageError(
        `line ${line()}: a YAML document has more than ${maxCount.yamlTokens} tokens; use JSON Lines`,
      );
  }
  yield* parser.end();
}

function documentsOf(text: string, lines: LineCounter): Iterable<Document.Parsed> {
  // The library's own search for repeated keys takes quadratic time.
  return new Composer({ uniqueKeys: false, logLevel: 'error' }).compose(boundedTokens(text, lines));
}

function valueOf(document: Document.Parsed, lines: LineCounter): unknown {
  const invalid = (offset: number, cause: string): Error =>
    new UsageError(`not valid YAML: line ${lines.linePos(offset).line}: ${cause}`);
  const [error] = document.errors;
  if (error) throw invalid(error.pos[0], error.message);
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const { key, value } of items) {
        if (!isScalar(key)) continue;
        const name = String(key.value);
        if (seen.size === seen.add(name).size) throw invalid(key.range![0], `${name} is given twice`);
        // `output: 007` means what was typed, and so does `output: null`.
        if (textFields.has(name) && isScalar(value) && (value.value !== null || testFields.has(name)))
          value.value = value.source;
      }
    },
    Scalar(_, scalar) {
      const isInexact = typeof scalar.value === 'number' && !Number.isSafeInteger(scalar.value);
      if (isInexact && /^-?\d+$/.test(scalar.source ?? '')) scalar.value = scalar.source;
    },
  });
  try {
    const value: unknown = document.toJS();
    // An alias may point at its own parent.
    checkNesting(value, 'it');
    return value;
  } catch (cause) {
    throw invalid(document.range[0], messageOf(cause));
  }
}

/** Each document, or each item of one that is a list. A damaged document spoils only itself. */
export function* yamlValues(text: string): Iterable<{ line: number; value: () => unknown }> {
  const lines = new LineCounter();
  for (const document of documentsOf(text, lines)) {
    const { contents, errors } = document;
    const lineOf = (node: typeof contents): number => lines.linePos(node?.range[0] ?? 0).line;
    if (errors.length === 0 && isSeq(contents)) {
      const items = valueOf(document, lines) as unknown[];
      yield* contents.items.map((node, index) => ({ line: lineOf(node), value: () => items[index] }));
    } else if (errors.length > 0 || !isScalar(contents) || contents.value !== null) {
      yield { line: lineOf(contents), value: () => valueOf(document, lines) };
    }
  }
}

export function readYaml(path: string): unknown {
  return at(path, () => {
    const lines = new LineCounter();
    const text = readText(path, maxBytes.yaml);
    const [document] = documentsOf(text, lines);
    const pasted = document?.errors.length ? /^```|:\u00a0/m.exec(text) : null;
    if (pasted) {
      const what = pasted[0] === '```' ? 'a Markdown fence' : 'a no-break space after a key';
      throw new UsageError(`not valid YAML: line ${text.slice(0, pasted.index).split('\n').length}: remove ${what}`);
    }
    return document && valueOf(document, lines);
  });
}
