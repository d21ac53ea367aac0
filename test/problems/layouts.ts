import type { Sample } from '../../src/problems/problem.ts';

const story = 'Zoë has n socks. Count the pairs of one colour.';
const input = 'The first line contains n. The second line contains the colours.';
const output = 'Print the number of pairs.';
const why = 'In the first test, the two socks of colour 1 match.';
const fence = (text: string, info = '') => `\`\`\`${info}\n${text}\`\`\`\n`;
const each = (samples: Sample[], show: (sample: Sample, number: number) => string) =>
  samples.map((sample, index) => show(sample, index + 1)).join('');
const divs = (text: string) => text.replace(/(.*)\n/g, '<div class="test-example-line">$1</div>');
const breaks = (text: string) => text.trimEnd().replaceAll('\n', '<br>');

/** One problem, of 1.5 s and 64 MB, as each site shows it. The key is a file name. */
export const layouts: Record<string, (samples: Sample[]) => string> = {
  'codeforces.txt': (samples) => `A. Paired Socks
time limit per test1.5 seconds
memory limit per test64 megabytes
inputstandard input
outputstandard output
${story}

Input
${input}

Output
${output}

Examples
${each(samples, (sample) => `InputCopy\n${sample.input}OutputCopy\n${sample.output}`)}Note
${why}
`,
  'codeforces-ru.txt': (samples) => `A. Paired Socks
ограничение по времени на тест
1,5 секунды
ограничение по памяти на тест
64 мегабайта
Сосчитайте пары носков.

Примеры
${each(samples, (sample) => `Входные данные\n${sample.input}Выходные данные\n${sample.output}`)}`,
  'atcoder.txt': (samples) => `A - Paired Socks  Editorial
Time Limit: 1.5 sec / Memory Limit: 64 MiB

Problem Statement
${story}

Input
The input is given from Standard Input in the following format:

N

Output
${output}

${each(samples, (sample, n) => `Sample Input ${n}\nCopy\n${sample.input}Sample Output ${n}\nCopy\n${sample.output}${why}\n\n`)}`,
  'kattis.txt': (samples) => `Paired Socks
CPU Time limit 1.5 seconds
Memory limit 64 MB
${story}

Output
${output}

${each(samples, (sample, n) => `Sample Input ${n}\tSample Output ${n}\n${sample.input}\n${sample.output}\n`)}`,
  'fences.md': (samples) => `# Paired Socks

**Time limit:** 1,500 ms
**Memory limit:** 65536 KB

${story}

## Input

${input}

## Examples

${each(samples, (sample) => `**Input**\n${fence(sample.input)}**Output**\n${fence(sample.output)}\n${why}\n\n`)}`,
  'named-fences.md': (samples) =>
    `# Paired Socks\n\n- Time: 1500ms\n- Memory: 64M\n\n${story}\n\n` +
    each(samples, (sample, n) => `${fence(sample.input, `input${n}`)}\n${fence(sample.output, `output${n}`)}\n`),
  'table.md': (samples) =>
    `# Paired Socks\n\nTime limit: 1.5 s, memory limit: 64 MB\n\n${story}\n\n| Input | Output |\n| --- | --- |\n` +
    each(samples, (sample) => `| ${breaks(sample.input)} | ${breaks(sample.output)} |\n`),
  'codeforces.html': (samples) => `<!DOCTYPE html>
<html><head><title>Problem - 1A</title><script>var limit = "time limit: 9 s";</script></head><body><nav>Home</nav>
<div class="problem-statement"><div class="header"><div class="title">A. Paired Socks</div>
<div class="time-limit"><div class="property-title">time limit per test</div>1.5 seconds</div>
<div class="memory-limit"><div class="property-title">memory limit per test</div>64 megabytes</div></div>
<div><p>${story}</p></div>
<div class="sample-tests"><div class="section-title">Examples</div>
${each(
  samples,
  (sample) => `<div class="input"><div class="title">Input<div class="input-output-copier">Copy</div></div>
<pre>${divs(sample.input)}</pre></div><div class="output"><div class="title">Output</div><pre>\n${sample.output}</pre></div>`,
)}</div></div></body></html>
`,
  'atcoder.html': (samples) => {
    const shown = (names: string[]) =>
      each(samples, (sample, n) =>
        [sample.input, sample.output]
          .map((text, side) => `<section><h3>${names[side]} ${n}</h3><pre>${text}</pre></section>\n`)
          .join(''),
      );
    return `<html><body><span class="h2">A - Paired Socks <a class="btn">Editorial</a></span>
<p>Time Limit: 1.5 sec / Memory Limit: 64 MiB</p>
<div id="task-statement"><span class="lang-ja"><section>靴下</section>${shown(['入力例', '出力例'])}</span>
<span class="lang-en"><section><p>${story}</p></section>${shown(['Sample Input', 'Sample Output'])}</span></div></body></html>
`;
  },
  'kattis.html': (samples) => `<html><body><h1>Paired Socks</h1>
<aside><span>CPU Time limit</span> <span>1.5 seconds</span> <span>Memory limit</span> <span>64 MB</span></aside>
<div class="problembody"><p>${story}</p>
${each(
  samples,
  (sample, n) => `<table class="sample"><tr><th>Sample Input ${n}</th><th>Sample Output ${n}</th></tr>
<tr><td><pre>\n${sample.input}</pre></td><td><pre>\n${sample.output}</pre></td></tr></table>`,
)}</div></body></html>
`,
};
