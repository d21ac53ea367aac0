import { basename } from 'node:path';
import { checkStatement } from '../files/limits.ts';
import type { Draft, Reading } from '../reading.ts';
import { withFilesBeside } from './beside.ts';
import { latexText, latexTitle } from './latex.ts';
import { readStatement } from './statement.ts';

async function readAnyStatement(text: string, path: string, reading: Reading): Promise<Draft> {
  if (/\.x?html?$/i.test(path) || /^\s*<(!doctype html|html|head|body|div class="problem|!-- saved from)/i.test(text)) {
    return (await import('./page.ts')).readPage(text, reading);
  }
  // An editor may embed a picture as base64, which a model would be paid to read.
  text = text.replace(/data:image\/[\w.+-]{1,20};base64,[\w+/=]+/g, 'picture');
  checkStatement(text);
  if (/\.tex$/i.test(path)) return { ...readStatement(latexText(text), reading), title: latexTitle(text) };
  const plain =
    /\.(md|markdown)$/i.test(path) && /^<(div|table|pre|p)[ >]/m.test(text)
      ? (await import('./page.ts')).withoutMarkup(text)
      : text;
  return readStatement(plain, reading);
}

/** A statement as text, Markdown, LaTeX or a saved page, with the tests that lie beside its file. */
export async function readStatementFile(text: string, path: string, reading: Reading): Promise<Draft> {
  const draft = await readAnyStatement(text, path, reading);
  return path === '-' || path.startsWith('/dev/') ? draft : withFilesBeside(draft, basename(path), reading);
}
