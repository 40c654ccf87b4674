import { defineConfig } from 'vitest/config';

const DATABASE = 'api/testing/global-setup.ts';
const PURE = ['api/{engine,shared}/**/*.test.ts'];

export default defineConfig({
  test: {
    // The database and the browser need their share of the cores too.
    maxWorkers: 2,
    // Timeouts only end what hangs. No test measures speed.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    teardownTimeout: 40_000,
    expect: { poll: { timeout: 20_000 } },
    projects: [
      { extends: true, test: { name: 'unit', include: PURE } },
      {
        extends: true,
        test: { name: 'web', include: ['web/**/*.test.{ts,tsx}'], exclude: ['web/e2e/**'] },
      },
      {
        extends: true,
        test: { name: 'api', include: ['api/**/*.test.ts'], exclude: PURE, globalSetup: DATABASE },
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
