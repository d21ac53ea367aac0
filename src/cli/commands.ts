// Every export is a command.
export { log } from './commands/log.ts';
export { convert } from './commands/convert.ts';
export { networks } from './commands/networks.ts';
export { route } from './commands/route.ts';
export { simulate } from './commands/simulate.ts';
export { train } from './commands/train.ts';
export { judge } from './commands/judge.ts';
