import type { Routing } from '../../lab/route.ts';
import type { Embedder } from '../../model/model.ts';
import type { PolicyName } from '../../projections/networks/policies.ts';
import { command, type CommonOptions, homePath } from '../command.ts';
import { percent } from '../format.ts';
import { networksOption, policyOption } from '../learning-options.ts';
import { type ModelFlags, withEmbeddingsOptions } from '../model-options.ts';
import { report, table } from '../output.ts';
import { type ProblemOptions, setFrom } from '../problem-options.ts';

interface RouteOptions
  extends CommonOptions, Pick<ProblemOptions, 'id'>, Pick<ModelFlags, 'embeddingsModel' | 'baseUrl' | 'config'> {
  policy: PolicyName;
  networks?: string;
  withTags?: boolean;
}

type Routed = Routing & { id: string };

const shown = 5;

function describeOne({ skills, neighbours, notes }: Routed): string {
  const rows = skills.map(({ id, score, probability, tags }) => [
    id,
    score.toFixed(3),
    percent(probability),
    tags.join(', '),
  ]);
  const nearest = neighbours.slice(0, shown).map(({ id, similarity }) => `${id} (${similarity.toFixed(2)})`);
  const history = nearest.length > 0 ? `Nearest past problems: ${nearest.join(', ')}` : 'No past problem is like it.';
  return [table([['skill', 'score', 'drawn first', 'tags'], ...rows]), '', history, ...notes].join('\n');
}

function describeMany(problems: Routed[]): string {
  const best = ({ skills }: Routed): string[] => skills.slice(0, shown).map(({ id }) => id);
  return table([['problem', 'best skills'], ...problems.map((problem) => [problem.id, best(problem).join(', ')])]);
}

async function embedderFor(flags: RouteOptions): Promise<Embedder | undefined> {
  const { loadEmbeddingsConfig } = await import('../../model/config.ts');
  const config = loadEmbeddingsConfig({ flags, env: process.env, home: homePath(flags) });
  return config.embeddings && (await import('../../model/embeddings.ts')).openEmbedder(config);
}

async function run(paths: string[], options: RouteOptions): Promise<void> {
  const { Home } = await import('../../events/home.ts');
  const { openRouter } = await import('../../lab/route.ts');
  const { policy, networks } = options;
  const router = await openRouter(new Home(homePath(options)), {
    policy,
    networks,
    embedder: await embedderFor(options),
  });
  const problems: Routed[] = [];
  for await (const { id, statement, tags } of setFrom(paths, options)) {
    problems.push({ id, ...(await router(statement, options.withTags ? tags : [])) });
  }
  report(options, { problems }, () => (problems.length === 1 ? describeOne(problems[0]!) : describeMany(problems)));
}

export const route = command(
  'route',
  'show the skills that problems would get; calls no chat model and logs nothing',
  'route statement.md',
  'route problems.jsonl.gz --with-tags --json',
)
  .argument('<set...>', 'problems or sets; - is stdin')
  .option('--id <id>', 'take only this problem of a set')
  .option('--with-tags', "let each problem's own tags stand in for the Planner's")
  .addOption(policyOption())
  .addOption(networksOption())
  .action(run);
withEmbeddingsOptions(route);
