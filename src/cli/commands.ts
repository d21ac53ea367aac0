// Every export is a command.
export { log } from './commands/log.ts';
export { convert } from './commands/convert.ts';
