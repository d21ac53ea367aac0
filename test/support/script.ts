import type { Model } from '../../src/model/model.ts';

// A small problem with a scripted model. The programs use <cstdio> alone, so that they compile in a moment.

export const bestStretch = {
  id: 'best-stretch',
  statement:
    'Given n (1 ≤ n ≤ 200000) and n integers (|a_i| ≤ 10^9), print the largest sum of a non-empty stretch of them.',
  timeLimitMs: 1000,
  memoryLimitMb: 256,
  samples: [{ input: '5\n2 -3 4 -1 2\n', output: '5\n' }],
};

export const fence = (language: string, text: string) => `\`\`\`${language}\n${text.trim()}\n\`\`\`\n`;
export const cpp = (text: string, label = '') => fence(`cpp ${label}`.trim(), text);

/** The linear solution. `start` is the best sum's first value; `finish` runs before it is printed, and sees n, a and best. */
export function kadane({ type = 'long long', start = '-2000000000', finish = '' } = {}) {
  return `#include <cstdio>
int n, a[200000];
int main() {
  scanf("%d", &n);
  ${type} best = ${start};
  ${type} current = 0;
  for (int i = 0; i < n; i++) {
    scanf("%d", a + i);
    current = (current > 0 ? current : 0) + a[i];
    if (current > best) best = current;
  }
  ${finish}
  printf("%lld\\n", (long long)best);
}
`;
}

export function bruteForce({ start = '-2000000000', finish = '' } = {}) {
  return `#include <cstdio>
int n, a[200000];
int main() {
  scanf("%d", &n);
  if (n > 2000) return 77;
  for (int i = 0; i < n; i++) scanf("%d", a + i);
  long long best = ${start};
  for (int l = 0; l < n; l++) {
    long long sum = 0;
    for (int r = l; r < n; r++) if ((sum += a[r]) > best) best = sum;
  }
  ${finish}
  printf("%lld\\n", best);
}
`;
}

/** A fault that shows only when the first value is 7777. It is not spelled out, so only the analyst below will try it. */
export const hiddenFault = 'if (a[0] == 77 * 101) best++;';

export const spec = '[{ ints: { n: [1, 200000] } }, { array: { length: n, values: [-10^9, 10^9] } }]';

export function plan({ answers = 'exact', inputSpec = spec, more = '' } = {}) {
  return `**Sketch.** Keep the best stretch that ends here.\n\n${fence('yaml', `tags: [dp]\nanswers: ${answers}\ninputSpec: ${inputSpec}\n${more}`)}`;
}

export function analysis(input = '2\\n7777 -1\\n') {
  const generator = `#include <cstdio>\nint main() { printf("${input}"); }`;
  return fence('yaml', 'aims: { semantic: "One value is treated apart." }') + cpp(generator, 'semantic');
}

export const repair = (action: string, rest = '') =>
  fence('yaml', `class: missing-edge-case\ndiagnosis: "It is off here."\naction: ${action}`) + rest;
export const patch = (search: string, replace: string) =>
  repair('patch', `<<<<<<< SEARCH\n${search}\n=======\n${replace}\n>>>>>>> REPLACE\n`);
export const rewrite = (program: string) => repair('rewrite', cpp(program));

type Reply = string | ((prompt: string) => string | Promise<string>);
/** Replies by the call's purpose. A list is given out in order, and its last reply repeats. */
export type Script = Record<string, Reply | Reply[]>;

/** Picks the first skill on offer. */
export const draft = (program: string) => (prompt: string) =>
  fence(
    'yaml',
    `skills: [${/<skill id="(.+?)">/.exec(prompt)?.[1] ?? ''}]\nsubproblems: [{ id: a, goal: scan once }]`,
  ) + cpp(program);

export const cleanSolve: Script = {
  plan: plan(),
  'plain-draft': cpp(kadane({ start: '-3000000000' })),
  draft: draft(kadane()),
  reference: cpp(bruteForce(), 'reference'),
  arbiter: cpp(bruteForce({ start: '-4000000000' })),
  analysis: analysis(),
};

/** The plain draft fails the suite; the draft passes it, is broken by the analyst, and is patched. */
export const hackedSolve: Script = {
  ...cleanSolve,
  'plain-draft': cpp(kadane({ start: '0' })),
  draft: draft(kadane({ finish: hiddenFault })),
  repair: patch(hiddenFault, ''),
};

/** A handler for `startEndpoint`. */
export function replying(script: Script) {
  const counts = new Map<string, number>();
  return async ({ purpose, prompt }: { purpose: string; prompt: string }) => {
    const count = counts.get(purpose) ?? 0;
    counts.set(purpose, count + 1);
    const replies = [script[purpose] ?? []].flat();
    const reply = replies[Math.min(count, replies.length - 1)];
    if (reply === undefined) throw new Error(`The script has no reply for ${purpose}.`);
    return typeof reply === 'string' ? reply : reply(prompt);
  };
}

/** The same without a server. `calls` lists what it was asked. */
export function scriptedModel(script: Script): Model & { calls: { purpose: string; prompt: string }[] } {
  const reply = replying(script);
  const calls: { purpose: string; prompt: string }[] = [];
  return {
    calls,
    async complete({ purpose, messages }) {
      const call = { purpose, prompt: messages.map(({ content }) => content).join('\n\n') };
      calls.push(call);
      return {
        model: 'scripted',
        text: await reply(call),
        truncated: false,
        usage: { prompt: 100, completion: 10 },
        cost: null,
      };
    },
  };
}
