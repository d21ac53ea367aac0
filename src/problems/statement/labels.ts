/** A line less the marks that Markdown, APPS and a copied page put around a heading. */
export function bare(line: string): string {
  return line
    .replace(/[*_`]{1,3}/g, '')
    .replace(/^[\s#=>[【-]+/, '')
    .replace(/(?<![\s#=:：\]】-])[\s#=:：\]】-]+$/, '')
    .replace(/ ?(copy|скопировать|复制)$/i, '')
    .replace(/\s+/g, ' ');
}

export type Label =
  /** `marked` when the label itself says that it is a sample's, as `Sample Input 1` does and `Input` does not. */
  { kind: 'input' | 'output'; marked: boolean; inline?: string } | { kind: 'examples' | 'columns' | 'section' };

const number = String.raw`(?: ?#? ?\d+| [ivx]+)?`;
const sample = `(?:sample|example|test(?: ?case)?)s?${number}`;
const file = String.raw`(?: \((?:file )?[\w. ]+\))?`;
const whole = (...forms: string[]): RegExp => new RegExp(`^(?:${forms.join('|')})${number}${file}$`, 'i');

const markedInput = whole(
  `${sample} input`,
  'input (?:sample|example)',
  String.raw`input ?#? ?\d+`,
  '入力例',
  '样例输入',
  '输入样例',
  '예제 입력',
);
const markedOutput = whole(
  `${sample} output`,
  'output (?:sample|example)',
  String.raw`output ?#? ?\d+`,
  'output for (?:the )?sample input',
  'expected output',
  '出力例',
  '样例输出',
  '输出样例',
  '예제 출력',
);
const plainInput = whole('(?:standard )?input', 'stdin', 'входные данные', '输入');
const plainOutput = whole('(?:standard )?output', 'stdout', 'answer', 'выходные данные', '输出');
const examples = whole(
  '(?:sample|example)s?(?: test(?: ?case)?s?| cases?| tests?\\(s\\))?',
  'примеры?',
  '输入输出样例',
  '样例',
);
const section = whole(
  'notes?',
  '(?:sample |example )?explanations?(?: (?:of|for) .{1,40})?',
  'hints?',
  'constraints',
  'scoring',
  'subtasks?',
  'source',
  'editorial',
  'tutorial',
  'примечание',
  '说明/提示',
);
const sectionWithText = /^(?:(?:notes?|explanation|hint) ?\d*: |codeforces \(c\) copyright)/i;

function sideOf(name: string): (Label & { kind: 'input' | 'output' }) | undefined {
  if (markedInput.test(name)) return { kind: 'input', marked: true };
  if (markedOutput.test(name)) return { kind: 'output', marked: true };
  if (plainInput.test(name)) return { kind: 'input', marked: false };
  return plainOutput.test(name) ? { kind: 'output', marked: false } : undefined;
}

const longestLabel = 80;

export function labelOf(line: string): Label | undefined {
  const name = bare(line.slice(0, longestLabel));
  if (line.trimEnd().length <= longestLabel) {
    const side = sideOf(name);
    // `answer` and `stdin` alone are as likely to be a sample's data.
    if (side && !/^(answer|stdin|stdout)\b/i.test(line.trim())) return side;
    if (examples.test(name)) return { kind: 'examples' };
    if (section.test(name) && !/^[a-z]/.test(line)) return { kind: 'section' };
    const [, left, right] =
      /^\|? ?(.*?input[ \d]*?) ?\|? ?((?:sample |example |standard )?output[ \d]*?) ?\|?$/i.exec(name) ?? [];
    if (left && right && sideOf(left) && sideOf(right)) return { kind: 'columns' };
  }
  const [, before, inline] = /^([^:]{5,30}):[*_]{0,2}[ \t]+(\S.*)$/.exec(line) ?? [];
  const side = before === undefined || /^answer/i.test(before) ? undefined : sideOf(bare(before));
  if (side) return { ...side, inline: inline!.replace(/^`(.*)`\s*$/, '$1') };
  return sectionWithText.test(name) || /^#{1,6} \p{L}{3}/u.test(line) ? { kind: 'section' } : undefined;
}
