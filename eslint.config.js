import { existsSync, readdirSync } from 'node:fs';
import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import ts from 'typescript-eslint';

/** What each folder may import besides itself. Everything else in the project is refused. */
const LAYERS = {
  'api/shared': [],
  'api/engine': ['api/shared'],
  'api/client': ['api/shared', 'api/platform/async/coalesce-calls.ts'],
  'api/platform': ['api/shared'],
  'api/migrations': ['api/shared', 'api/platform'],
  'api/solana': ['api/shared', 'api/platform'],
  'api/http': ['api/shared', 'api/platform'],
  'api/ledger': ['api/shared', 'api/platform'],
  'api/exchange': ['api/shared', 'api/platform', 'api/engine/index.ts', 'api/ledger/index.ts'],
  'api/features': [
    'api/shared',
    'api/platform',
    'api/engine/index.ts',
    'api/ledger/index.ts',
    'api/exchange/index.ts',
    'api/solana',
    'api/http',
  ],
  'web/venue': ['api/shared'],
  'web/ui': ['api/shared', 'web/venue'],
  'web/data': ['api/shared', 'web/venue'],
  'web/chain': ['api/shared', 'web/venue', 'web/data'],
  'web/features': ['api/shared', 'web/venue', 'web/ui', 'web/data', 'web/chain'],
  'web/app': ['api/shared', 'web/venue', 'web/ui', 'web/data', 'web/chain', 'web/features'],
  examples: ['api/client/index.ts'],
};

const layerZones = Object.entries(LAYERS).flatMap(([layer, allowed]) =>
  ['api', 'web'].map((root) => ({
    target: layer,
    from: root,
    except: [layer, ...allowed]
      .filter((folder) => folder.startsWith(`${root}/`))
      .map((folder) => folder.slice(root.length + 1)),
    message: `${layer} may import only: ${allowed.join(', ') || 'itself'}.`,
  })),
);

const featureZones = ['api/features', 'web/features'].filter(existsSync).flatMap((root) => {
  const features = readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name);
  return features.map((feature) => ({
    target: `${root}/${feature}`,
    from: root,
    except: [feature, 'deps.ts', 'node-budget.ts', ...features.map((other) => `${other}/index.ts`)],
    message: 'A feature reaches another only through its index.ts.',
  }));
});

const callerZones = ['api/{cli,backup,monitoring}/**', 'api/*.ts'].map((target) => ({
  target,
  from: 'api/features/*/**',
  except: ['**/api/features/*/index.ts'],
  message: 'A feature is reached only through its index.ts.',
}));

const writeZone = {
  target: 'web/{app,chain,features,ui,data/queries}/**',
  from: 'web/data/api/apiFetch.ts',
  message: 'Call Hunch through `api`, which follows every write to its end.',
};

const TESTS = ['**/*.test.{ts,tsx}', '{api,web}/**/testing/**', 'web/e2e/**'];

export default defineConfig(
  globalIgnores(['dist', '.hunch', 'test-results']),
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['{api,web,sw,examples}/**/*.{ts,tsx}'],
    ignores: TESTS,
    plugins: { 'import-x': importX },
    settings: {
      'import-x/resolver-next': [createNodeResolver()],
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
    },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'import-x/no-restricted-paths': [
        'error',
        { zones: [...layerZones, ...featureZones, ...callerZones, writeZone] },
      ],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
    },
  },
  {
    // Cypress's types are global, so its files have a tsconfig of their own.
    files: ['cypress.config.ts'],
    languageOptions: { parserOptions: { projectService: false, project: 'cypress/tsconfig.json' } },
  },
  {
    files: ['api/engine/**/*.ts'],
    ignores: TESTS,
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^[^.]', message: 'The engine is pure: it imports no package.' }] },
      ],
      'no-restricted-globals': ['error', 'Date', 'performance', 'process', 'fetch', 'setTimeout'],
    },
  },
  {
    files: ['api/features/**/*.ts'],
    ignores: TESTS,
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'Identifier[name=/^funder(Id|Shares)$/]',
          message: 'Ask the exchange for the creator or for the providers.',
        },
      ],
    },
  },
  {
    files: ['web/**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [reactHooks.configs.flat.recommended],
  },
  {
    files: ['web/{app,features,ui,data/queries}/**/*.{ts,tsx}'],
    // That one reads the app's own page, and nothing of the API.
    ignores: [...TESTS, 'web/app/update/release.ts'],
    rules: { 'no-restricted-globals': ['error', { name: 'fetch', message: writeZone.message }] },
  },
  {
    files: ['api/features/**/*.ts'],
    ignores: TESTS,
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'Identifier[name=/^funder(Id|Shares)$/]',
          message: 'Ask the exchange for the creator or for the providers.',
        },
      ],
    },
  },
  {
    files: ['web/**/*.{ts,tsx}'],
    ignores: [...TESTS, 'web/data/cache/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          name: '@tanstack/react-query',
          importNames: ['useQuery', 'useInfiniteQuery', 'useQueries', 'useSuspenseQuery'],
          message: 'Declare the query with defineQuery, and read it with useData.',
        },
      ],
    },
  },
  {
    files: ['api/features/**/*.ts'],
    ignores: TESTS,
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'Identifier[name=/^funder(Id|Shares)$/]',
          message: 'Ask the exchange for the creator or for the providers.',
        },
      ],
    },
  },
  {
    files: ['web/**/*.{ts,tsx}'],
    ignores: [...TESTS, 'web/data/queries/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: 'Property[key.name="offline"] Property[key.name=/^prefetch/]',
          message: 'The prefetch finds only the queries that are declared in web/data/queries.',
        },
      ],
    },
  },
  {
    files: TESTS,
    rules: {
      '@typescript-eslint/no-non-null-assertion': 'off',
      // Vitest's asymmetric matchers, such as expect.any(), are typed as any.
      '@typescript-eslint/no-unsafe-assignment': 'off',
    },
  },
);
