import { useEffect } from 'react';
import { useLocation, useSearch } from 'wouter';

type Values = Record<string, string | number | null | undefined>;

/** Without the empty values, and with its "?" if any is left. */
export function queryOf(values: Values): string {
  const given = Object.entries(values).flatMap(([name, value]) =>
    (value ?? '') === '' ? [] : [[name, String(value)]],
  );
  return given.length === 0 ? '' : `?${new URLSearchParams(given)}`;
}

export const pathOf = (...parts: string[]): string => `/${parts.map(encodeURIComponent).join('/')}`;

export interface Query {
  values: Partial<Record<string, string>>;
  /** This view's address with some values changed. */
  hrefWith: (changes: Values) => string;
  /** Goes there, without a new step in the history. */
  set: (changes: Values) => void;
}

/** What a view keeps in its address. */
export function useQuery(): Query {
  const [path, navigate] = useLocation();
  // The hook's own value is decoded once too often for a search that holds a "%".
  useSearch();
  const values = Object.fromEntries(new URLSearchParams(location.search));
  // In an exported file, an address without a "?" would keep the values that it had.
  const hrefWith = (changes: Values): string => path + (queryOf({ ...values, ...changes }) || '?');
  return { values, hrefWith, set: (changes) => navigate(hrefWith(changes), { replace: true }) };
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Solvita`;
  }, [title]);
}
