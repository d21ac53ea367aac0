import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Tests compile and judge real programs, so the limits only catch a hang.
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    maxWorkers: '100%',
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
