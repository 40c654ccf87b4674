import { Box, Flex, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { embedPath, marketCardUrl } from '#shared/sharing';
import type { MarketView } from '#shared/views';
import { CopyButton } from '../../ui/buttons/CopyButton.tsx';
import type { MarketDialogProps } from '../../ui/overlays/FormSheet.tsx';
import { Sheet } from '../../ui/overlays/Sheet.tsx';
import { marketPath } from '../../ui/paths.ts';
import { CardPicture, LinkActions } from './parts.tsx';

function embedCode({ id, title }: MarketView): string {
  const name = title.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
  const style = 'max-width:100%;border:1px solid #8884;border-radius:12px';
  return `<iframe src="${location.origin}${embedPath(id)}" title="${name}" width="420" height="300" loading="lazy" style="${style}"></iframe>`;
}

export function MarketSheet({ market, open, onClose }: MarketDialogProps): ReactNode {
  const { title } = market;
  const cardUrl = market.hidden ? undefined : marketCardUrl(market.id);
  return (
    <Sheet open={open} onClose={onClose} title="Share this market" size="lg">
      <Stack gap="3">
        {cardUrl && <CardPicture url={cardUrl} alt={title} />}
        <LinkActions title={title} url={location.origin + marketPath(market)} cardUrl={cardUrl} />
        {cardUrl && (
          <Flex align="center" gap="3" pt="3" borderTopWidth="1px">
            <Box flex="1" textStyle="sm">
              <Text fontWeight="medium">On your own site</Text>
              <Text textStyle="xs" color="fg.muted">
                Live odds that link back here
              </Text>
            </Box>
            <CopyButton value={embedCode(market)} label="Copy embed code" />
          </Flex>
        )}
      </Stack>
    </Sheet>
  );
}
