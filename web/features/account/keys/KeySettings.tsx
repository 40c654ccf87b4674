import { Text } from '@chakra-ui/react';
import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { useData } from '../../../data/cache/useData.ts';
import { apiKeysQuery } from '../../../data/queries/apiKeys.ts';
import { AppLink } from '../../../ui/buttons/AppLink.tsx';
import { EmptyState } from '../../../ui/feedback/EmptyState.tsx';
import { Loaded } from '../../../ui/feedback/Loaded.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Rows } from '../../../ui/layout/Rows.tsx';
import { REFERENCE_PATH } from '../../../ui/paths.ts';
import { KeyRow } from './KeyRow.tsx';
import { NewKey } from './NewKey.tsx';

export function KeySettings(): ReactNode {
  const query = useData(apiKeysQuery);
  return (
    <>
      <Panel title="New API key">
        <Text mb="4" fontSize="sm" textStyle="proportional" color="fg.muted">
          A key lets a program read your account, or trade for you. No key can withdraw or change
          your settings. The{' '}
          <AppLink to={REFERENCE_PATH} variant="underline">
            API reference
          </AppLink>{' '}
          lists every call.
        </Text>
        <NewKey />
      </Panel>
      <Panel title="Your keys">
        <Loaded query={query} what="your keys" rows={2}>
          {(apiKeys) =>
            apiKeys.length === 0 ? (
              <EmptyState
                icon={KeyRound}
                title="No API keys"
                description="No program has access to this account."
                py="6"
              />
            ) : (
              <Rows aria-label="Your keys">
                {apiKeys.map((apiKey) => (
                  <KeyRow key={apiKey.id} apiKey={apiKey} />
                ))}
              </Rows>
            )
          }
        </Loaded>
      </Panel>
    </>
  );
}
