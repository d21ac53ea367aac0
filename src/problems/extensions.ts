import type { Language } from './problem.ts';

/** The ending of a file that we write a program to. */
export const extensions: Record<Language, string> = { c: 'c', cpp17: 'cpp', cpp20: 'cpp', python3: 'py' };
