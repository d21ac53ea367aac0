import { type Document, Lexer, parseDocument, Scalar, visit } from 'yaml';

const jsonTokens =
  /"(?:[^"\\]|\\[^])*"?|(?<=[{[,:] ?)'(?:[^'\\\n]|\\.)*'|(?<![^\s,{["\]}])(?:\/\/.*|\/\*[^]*?(?:\*\/|$))/g;

/** JSON as models write it, made into YAML: without comments, and with raw line breaks in strings kept rather than folded. */
function jsonAsYaml(text: string): string {
  return text.replace(jsonTokens, (token) => {
    if (token.startsWith('/')) return token.replace(/[^\n]+/g, ' ');
    const isClosedString = token.length > 1 && token.startsWith('"') && token.endsWith('"');
    return isClosedString ? token.replaceAll('\n', '\\n') : token;
  });
}

const escapes = /\\(u[0-9a-fA-F]{4}|[a-zA-Z]+|[^])/g;
// Commands that begin like the escapes \b, \f, \r and \t.
const commands =
  /^(b(ar|egin|eta|ig[a-z]*|inom|mod|oxed|ullet)|f(orall|rac)|r(angle|ceil|floor|ho|ight(arrow)?|m)|t(au|ext[a-z]*|frac|heta|ilde|imes|o|riangle))$/;
// "3\ne" is more likely two lines of input than an inequality, so these count only beside other LaTeX.
const doubtfulCommands = /^n(e|eg|eq|mid|ot|otin|u)$/;
const isLatex = (name: string): boolean => commands.test(name) || !/^(["\\/bfnrt\n]|u[0-9a-fA-F]{4})/.test(name);

/** A double-quoted string with the backslashes of LaTeX doubled. */
function withLatexEscaped(quoted: string): string {
  const hasLatex =
    /[ $]\\n(eq|otin|mid) /.test(quoted) || [...quoted.matchAll(escapes)].some(([, name = '']) => isLatex(name));
  if (!hasLatex) return quoted;
  return quoted.replace(escapes, (escape, name: string) =>
    name === "'" ? name : isLatex(name) || doubtfulCommands.test(name) ? `\\${escape}` : escape,
  );
}

/** A number that a double would change becomes a string: 10^18 exactly, or the binary string 0011. */
function exactValue(value: number | bigint, written: string): number | string {
  if (/^0\d+$/.test(written)) return written;
  if (Number.isSafeInteger(Number(value))) return Number(value);
  if (typeof value === 'bigint') return String(value);
  const [, whole, fraction = '', exponent] = /^\+?(-?\d+)(?:\.(\d*))?e\+?(\d{1,3})$/i.exec(written) ?? [];
  const zeros = Number(exponent) - fraction.length;
  return zeros >= 0 ? String(BigInt(whole + fraction + '0'.repeat(zeros))) : value;
}

const parse = (text: string): Document =>
  parseDocument(text, { intAsBigInt: true, uniqueKeys: false, logLevel: 'error', prettyErrors: false });

const deepest = 100;

function isTooDeep(text: string): boolean {
  let depth = 0;
  for (const token of new Lexer().lex(text)) {
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth--;
    if (depth > deepest) return true;
  }
  return false;
}

/** Parses YAML, or JSON with the slips that models make. Throws an Error that gives the line of anything else. */
export function parseLeniently(source: string, isJson: boolean): Document {
  const text = isJson ? jsonAsYaml(source) : source;
  if (isTooDeep(text)) throw new Error(`it is nested more than ${deepest} deep`);
  let document = parse(text);
  let mended = '';
  let copied = 0;
  visit(document, {
    Scalar(_, { type, range }) {
      if (type !== Scalar.QUOTE_DOUBLE || !range) return;
      mended += text.slice(copied, range[0]) + withLatexEscaped(text.slice(range[0], range[1]));
      copied = range[1];
    },
  });
  mended += text.slice(copied);
  if (mended !== text) document = parse(mended);

  const [error] = document.errors;
  if (error) {
    const before = mended.slice(0, error.pos[0]).split('\n');
    const near = `${before.at(-1)?.slice(-60)}${mended.slice(error.pos[0], error.pos[0] + 60).split('\n')[0]}`;
    throw new Error(`${error.message}, at line ${before.length}: ${near.trim()}`);
  }
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'number' || typeof node.value === 'bigint')
        node.value = exactValue(node.value, node.source ?? '');
    },
  });
  return document;
}
