import { Button, Flex, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { NewApiKey } from '../../../data/queries/apiKeys.ts';
import { CopyButton } from '../../../ui/buttons/CopyButton.tsx';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { CodeBlock } from '../../../ui/text/CodeBlock.tsx';

export function KeyReveal({ made, onDone }: { made: NewApiKey; onDone: () => void }): ReactNode {
  return (
    <Stack gap="3">
      <Notice status="warning" title={`Copy the key for ${made.name} now`}>
        It will not be shown again. If you lose it, revoke it and make another.
      </Notice>
      <CodeBlock aria-label="Your new key" role="group" userSelect="all">
        {made.key}
      </CodeBlock>
      <Flex justify="space-between" gap="2">
        <CopyButton autoFocus value={made.key} label="Copy key" size="md" />
        <Button onClick={onDone}>Done</Button>
      </Flex>
    </Stack>
  );
}
