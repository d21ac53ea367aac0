import { type Label, labelOf } from './labels.ts';

/** A label and what stands under it, up to the next label. */
export interface Part {
  label?: Label;
  /** The lines outside fences. */
  lines: string[];
  fences: string[][];
}

export const isBlank = (line: string): boolean => line.trim() === '';

/** Tells whether each line, given in order, opens a fence, is inside one, closes it or is outside. */
export class Fences {
  private mark = '';
  indent = 0;
  info = '';

  step(line: string): 'opens' | 'inside' | 'closes' | 'outside' {
    if (this.mark) {
      if (!line.trim().startsWith(this.mark) || !/^(`+|~+)$/.test(line.trim())) return 'inside';
      this.mark = '';
      return 'closes';
    }
    // A row of tildes is more often water in a grid than a fence, unless it has a fence's usual length.
    const [, indent, mark, info] = /^( {0,8})(`{3,}(?!`)|~{3,4}(?=[a-z]*$))([^`]*)$/.exec(line) ?? [];
    if (mark === undefined) return 'outside';
    [this.mark, this.indent, this.info] = [mark, indent!.length, info!.trim()];
    return 'opens';
  }
}

/** Splits at labels. Nothing inside a fence is a label, but a fence may name itself, as in ```input1. */
export function partsOf(text: string): Part[] {
  const parts: Part[] = [{ lines: [], fences: [] }];
  const fences = new Fences();
  for (const line of text.split('\n')) {
    const place = fences.step(line);
    const last = parts.at(-1)!;
    if (place === 'inside')
      last.fences.at(-1)!.push(line.slice(0, fences.indent).trimStart() + line.slice(fences.indent));
    else if (place === 'opens') {
      const kind = /^(in|out)put(?![a-z])/.exec(fences.info)?.[0] as 'input' | 'output' | undefined;
      if (kind && last.label?.kind === kind && last.fences.length === 0) parts.pop();
      if (kind) parts.push({ label: { kind, marked: true }, lines: [], fences: [] });
      parts.at(-1)!.fences.push([]);
    } else if (place === 'outside') {
      const label = labelOf(line);
      if (!label) last.lines.push(line);
      else
        parts.push({
          label,
          lines: 'inline' in label ? [label.inline!] : label.kind === 'columns' ? [line] : [],
          fences: [],
        });
    }
  }
  return parts;
}

/** Lines less the blank ones at both ends, and the caption of a page's copy button. */
export function trimmed(lines: string[]): string[] {
  const isData = (line: string): boolean => !isBlank(line) && line.trim() !== 'Copy';
  return lines.slice(Math.max(0, lines.findIndex(isData)), lines.findLastIndex(isData) + 1);
}

export function joined(lines: string[]): string {
  return lines.map((line) => `${line.replaceAll('\u00a0', ' ')}\n`).join('');
}
