import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonLines, named, replyingBy, zeroStart } from '../batch/support.ts';
import { solvitaJson } from '../support/cli.ts';
import { startEndpoint } from '../support/endpoint.ts';
import { bestStretch, cpp, draft, hackedSolve, hiddenFault, kadane, patch, plan, replying } from '../support/script.ts';
import { taggedSet } from '../support/tagged.ts';

export const markup = '<script>window.attacked = 1</script><img src=x onerror="window.attacked = 2">';

export const problem = {
  ...bestStretch,
  title: `Best stretch </title>${markup}`,
  statement: `${bestStretch.statement}\n\nThat is $$$\\max \\sum_{i=l}^{r} a_i$$$.\n\n<!-- </script>${markup} [more](javascript:window.attacked=3)`,
};

/** A refused reply, a hack, a patch that the gate refuses and one that it keeps, with markup wherever a model can put it. */
const eventful = {
  ...hackedSolve,
  plan: ['No plan.', `${markup}\n\n${plan()}`],
  draft: draft(`/* ${markup}\n   on two lines */\n${kadane({ finish: hiddenFault })}`),
  repair: [patch(hiddenFault, 'best += 1;'), patch(hiddenFault, '// No value is special.')],
};

/** Simulated training, two evaluations that differ on three problems, and one eventful run, which is the last. */
export async function fillHome(folder: string) {
  const home = join(folder, 'home');
  async function run(args: string[], handler = replyingBy()) {
    const endpoint = await startEndpoint(handler);
    const { json, stderr } = await solvitaJson([...args, '--home', home], { cwd: folder, env: endpoint.env });
    await endpoint.close();
    if (json.error) throw new Error(stderr);
    return json;
  }
  const ids = ['alpha', 'beta', 'gamma', 'delta'];
  writeFileSync(join(folder, 'tagged.jsonl'), jsonLines(...taggedSet(60)));
  writeFileSync(join(folder, 'set.jsonl'), jsonLines(...ids.map((id) => named(id))));
  writeFileSync(join(folder, 'problem.json'), JSON.stringify(problem));

  await run(['simulate', 'tagged.jsonl', '--problems', '1000']);
  const evaluate = (name: string, ...failing: string[]) =>
    run(
      ['eval', 'set.jsonl', '--single-pass', '--name', name],
      replyingBy(Object.fromEntries(failing.map((id) => [id, { 'plain-draft': cpp(zeroStart) }]))),
    );
  await evaluate('weak', 'alpha', 'beta');
  await evaluate('strong', 'gamma');
  return { home, solved: await run(['solve', 'problem.json', '-o', 'private-folder/out.cpp'], replying(eventful)) };
}
