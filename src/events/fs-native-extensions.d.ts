// The package is held at 1.5.1, which ships no types: 1.6.0 crashes Node 20 as it loads.
declare module 'fs-native-extensions' {
  export function tryLock(fd: number, options?: { shared?: boolean }): boolean;
  export function waitForLock(fd: number, options?: { shared?: boolean }): Promise<void>;
  export function unlock(fd: number): void;
}
