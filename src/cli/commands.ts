// Every export is a command.
export { log } from './commands/log.ts';
