import { isScalar, LineCounter, parseAllDocuments, isSeq, visit, type Document } from 'yaml';
import { messageOf, UsageError } from '../../errors.ts';
import { at } from '../reading.ts';
import { checkNesting, maxBytes } from './limits.ts';
import { readText } from './text.ts';

const textFields = new Set(['id', 'title', 'name', 'statement', 'input', 'output']);

/** `output: 007` and a bound of 18 digits mean what was typed, not the nearest number. */
function keepSpelling(document: Document): void {
  visit(document, {
    Pair(_, { key, value }) {
      if (isScalar(key) && textFields.has(String(key.value)) && isScalar(value)) value.value = value.source;
    },
    Scalar(_, scalar) {
      const isInexact = typeof scalar.value === 'number' && !Number.isSafeInteger(scalar.value);
      if (isInexact && /^-?\d+$/.test(scalar.source ?? '')) scalar.value = scalar.source;
    },
  });
}

export interface YamlDocument {
  value: unknown;
  /** Where the document starts or, if it is a list, each item. */
  lines: number[];
}

export function parseYaml(text: string): YamlDocument[] {
  const lineCounter = new LineCounter();
  try {
    return parseAllDocuments(text, { lineCounter, prettyErrors: false }).map((document) => {
      const [error] = document.errors;
      if (error) throw new Error(`line ${lineCounter.linePos(error.pos[0]).line}: ${error.message}`);
      keepSpelling(document);
      const value: unknown = document.toJS();
      checkNesting(value, 'it');
      const nodes = isSeq(document.contents) ? document.contents.items : [document.contents];
      return { value, lines: nodes.map((node) => lineCounter.linePos(node?.range[0] ?? 0).line) };
    });
  } catch (error) {
    throw new UsageError(`not valid YAML: ${messageOf(error)}`);
  }
}

export function readYaml(path: string): unknown {
  return at(path, () => parseYaml(readText(path, maxBytes.yaml))[0]?.value);
}
