import { useSyncExternalStore } from 'react';

type Appearance = 'light' | 'dark';

const system = matchMedia('(prefers-color-scheme: dark)');
const ofSystem = (): Appearance => (system.matches ? 'dark' : 'light');
const listeners = new Set<() => void>();

// A sandboxed preview of an exported file has no storage, and throws at a look.
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

let chosen = storage()?.getItem('appearance') as Appearance | null | undefined;
const current = (): Appearance => chosen ?? ofSystem();

function apply(): void {
  document.documentElement.className = current();
  for (const listener of listeners) listener();
}
system.addEventListener('change', apply);
apply();

/** A choice that agrees with the system's is forgotten, so that the page follows the system again. */
export function toggleAppearance(): void {
  const other = current() === 'dark' ? 'light' : 'dark';
  chosen = other === ofSystem() ? null : other;
  if (chosen) storage()?.setItem('appearance', chosen);
  else storage()?.removeItem('appearance');
  apply();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useAppearance = (): Appearance => useSyncExternalStore(subscribe, current);
