import { defineConfig } from 'vitest/config';
import type { Reporter } from 'vitest/node';

const DATABASE = 'api/testing/global-setup.ts';
const PURE = ['api/{engine,shared}/**/*.test.ts'];

/** The last line of a run, with no colour. A file that fails outside its tests counts as one. */
const plainTotals: Reporter = {
  onTestRunEnd(files, unhandledErrors) {
    const states = files.flatMap((file) => {
      const own = [...file.children.allTests()].map((test) => test.result().state);
      return file.state() === 'failed' && !own.includes('failed') ? [...own, 'failed'] : own;
    });
    const count = (state: string): number => states.filter((each) => each === state).length;
    const failed = count('failed') + unhandledErrors.length;
    console.log(`${count('passed')} passed, ${failed} failed, ${count('skipped')} skipped`);
  },
};

export default defineConfig({
  resolve: { alias: { 'hunch/client': `${import.meta.dirname}/api/client/index.ts` } },
  test: {
    // Tests often wait for a timer, the database or the browser, so three keep two cores busy.
    maxWorkers: 3,
    // Loading the server anew for each file would take longer than most files' tests.
    isolate: false,
    // Timeouts only end what hangs. No test measures speed.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    teardownTimeout: 40_000,
    expect: { poll: { timeout: 20_000 } },
    reporters: ['default', plainTotals],
    onConsoleLog: (line) => !line.startsWith('bigint: Failed to load bindings'),
    projects: [
      { extends: true, test: { name: 'unit', include: PURE } },
      {
        extends: true,
        // These replace globals and modules, so each file gets its own.
        test: {
          name: 'web',
          include: ['web/**/*.test.ts'],
          exclude: ['web/e2e/**'],
          isolate: true,
        },
      },
      {
        extends: true,
        test: {
          name: 'components',
          include: ['web/**/*.test.tsx'],
          environment: 'jsdom',
          setupFiles: 'web/testing/setup.ts',
        },
      },
      {
        extends: true,
        test: {
          name: 'api',
          include: ['{api,examples}/**/*.test.ts'],
          exclude: PURE,
          globalSetup: DATABASE,
        },
      },
      {
        extends: true,
        test: {
          name: 'e2e',
          include: ['web/e2e/**/*.test.ts'],
          globalSetup: [DATABASE, 'web/e2e/global-setup.ts'],
          testTimeout: 180_000,
        },
      },
    ],
  },
});
