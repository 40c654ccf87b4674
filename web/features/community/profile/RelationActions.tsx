import { Badge, Button, Flex, Stack } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { TraderView } from '#shared/views';
import { useUser } from '../../../data/session/session.ts';
import { LinkButton } from '../../../ui/buttons/LinkButton.tsx';
import { Sheet } from '../../../ui/overlays/Sheet.tsx';
import { settingsPath } from '../../../ui/paths.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { RelationButton } from '../people/RelationButton.tsx';
import { RELATION_WORDS } from '../people/relationWords.ts';

const RESTRICTIONS = ['mute', 'block'] as const;

export function RelationActions({ handle, relation }: TraderView): ReactNode {
  const user = useUser();
  const [isAsking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  if (user?.handle === handle) {
    return (
      <LinkButton to={settingsPath('privacy')} size="sm" variant="outline">
        Privacy settings
      </LinkButton>
    );
  }
  return (
    <Flex align="center" gap="2">
      {relation && relation !== 'follow' && <Badge>{RELATION_WORDS[relation].state}</Badge>}
      <RelationButton
        handle={handle}
        kind={relation ?? 'follow'}
        holds={relation !== null}
        px="5"
      />
      {user && relation !== 'block' && (
        <Button size="sm" variant="ghost" onClick={() => setAsking(true)}>
          Mute or block
        </Button>
      )}
      <Sheet
        open={isAsking}
        onClose={close}
        title="Mute or block"
        description={`Neither changes what others see of @${handle}. You can undo both in Settings.`}
      >
        <Stack gap="5" pb="2">
          {RESTRICTIONS.map((kind) => (
            <Stack key={kind} gap="2">
              <RelationButton
                handle={handle}
                kind={kind}
                holds={relation === kind}
                size="md"
                onDone={close}
              />
              <Prose>{RELATION_WORDS[kind].meaning}</Prose>
            </Stack>
          ))}
        </Stack>
      </Sheet>
    </Flex>
  );
}
