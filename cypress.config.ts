import { defineConfig } from 'cypress';

// Runs against a Hunch in practice mode: `npm start`, then `npx cypress run`.
export default defineConfig({
  e2e: { baseUrl: 'http://127.0.0.1:3000', supportFile: false },
  fixturesFolder: false,
  screenshotsFolder: 'test-results/cypress',
});
