#!/usr/bin/env node
import { loadPrecompiled } from './precompiled.ts';

type Main = typeof import('./main.ts');

// `judge` is run again after every edit, and compiling its JavaScript would take longer than its work.
const main = process.argv[2] === 'judge' ? (loadPrecompiled('judge') as Main) : await import('./main.ts');
await main.finished;
