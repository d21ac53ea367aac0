import { excerpt } from '../excerpt.ts';
import { Misfit } from './nodes.ts';

const newline = 10;
const space = 32;

export const quote = (text: string): string => JSON.stringify(excerpt(text, 40));

/** A place in an input's text, which forgives nothing in the layout. */
export class Cursor {
  at = 0;

  constructor(readonly text: string) {}

  get left(): number {
    return this.text.length - this.at;
  }

  get atLineEnd(): boolean {
    return this.left === 0 || this.text.charCodeAt(this.at) === newline;
  }

  /** The text up to the next separator or line end. */
  token(separator = ' '): string {
    const { text, at } = this;
    const stop = separator.charCodeAt(0);
    let end = at;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code === stop || code === newline) break;
    }
    this.at = end;
    return text.slice(at, end);
  }

  /** From here to the line's end, taking each space to part two. */
  tokensInLine(): number {
    let tokens = 1;
    for (let at = this.at; at < this.text.length && this.text.charCodeAt(at) !== newline; at++)
      if (this.text.charCodeAt(at) === space) tokens++;
    return tokens;
  }

  skip(character: string): boolean {
    if (this.text.charCodeAt(this.at) !== character.charCodeAt(0)) return false;
    this.at++;
    return true;
  }

  expected(what: string): Misfit {
    if (this.left === 0) return new Misfit(`expected ${what}, found the end of the input`);
    if (this.atLineEnd) return new Misfit(`expected ${what}, found the end of the line`);
    const { at } = this;
    const rest = this.token('\n');
    this.at = at;
    const isBlank = rest.charCodeAt(0) === space && rest.trim() === '';
    return new Misfit(`expected ${what}, found ${isBlank ? 'a trailing space' : quote(rest)}`);
  }

  lineNumber(): number {
    let line = 1;
    for (let at = this.text.indexOf('\n'); at >= 0 && at < this.at; at = this.text.indexOf('\n', at + 1)) line++;
    return line;
  }
}
