import type { Command } from 'commander';
import { nonNegativeNumber, positiveInteger, positiveNumber, wholeNumber } from './command.ts';

export type { ModelFlags } from '../model/model.ts';

export function withEmbeddingsOptions(command: Command): Command {
  return command
    .option('--embeddings-model <name>', 'compare problems by embeddings instead of by their words')
    .option('--base-url <url>', 'an OpenAI-compatible endpoint (default: $OPENAI_BASE_URL, or OpenAI)')
    .option('--config <file>', 'model settings, as YAML or JSON (default: config.yaml in the home)');
}

/** There is no option for the key, since other users of a machine can read a command line. */
export function withModelOptions(command: Command): Command {
  command
    .optionsGroup('Model (the key is read from $OPENAI_API_KEY):')
    .option('--model <name>', 'the model of every role (default: $SOLVITA_MODEL)')
    .option('--planner-model <name>', "the Planner's model")
    .option('--solver-model <name>', "the Solver's model")
    .option('--oracle-model <name>', "the Oracle's model")
    .option('--hacker-model <name>', "the Hacker's model");
  return withEmbeddingsOptions(command)
    .option('--price-in <price>', 'the price of a million prompt tokens', nonNegativeNumber)
    .option('--price-out <price>', 'the price of a million output tokens', nonNegativeNumber)
    .option('--max-output-tokens <n>', 'the longest reply, reasoning included (default: 16384)', positiveInteger)
    .option('--temperature <t>', 'the sampling temperature (default: 0.1)', nonNegativeNumber)
    .option('--reasoning-effort <level>', 'for models that reason, such as low, medium or high')
    .option('--call-minutes <n>', 'how long one request may take (default: 20)', positiveNumber)
    .option('--retries <n>', 'how often a failed request is sent again (default: 5)', wholeNumber)
    .optionsGroup('Options:');
}
