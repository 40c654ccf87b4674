import { Button, Flex, Grid, Stack } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { CopyButton } from '../../../../ui/buttons/CopyButton.tsx';
import { Prose } from '../../../../ui/text/Prose.tsx';
import { venueName } from '../../../../venue/look.ts';

export function RecoveryCodes({
  codes,
  onSaved,
}: {
  codes: string[];
  onSaved: () => void;
}): ReactNode {
  const text = `Recovery codes for ${venueName()} at ${location.host}. Each works once.\n\n${codes.join('\n')}\n`;
  return (
    <Stack gap="3">
      <Prose>
        If you lose your phone, these are your way back in. Each works once, and they are never
        shown again. Keep them away from the phone.
      </Prose>
      <Grid
        as="ul"
        aria-label="Recovery codes"
        templateColumns="repeat(auto-fit, minmax(19ch, 1fr))"
        columnGap="4"
        rowGap="2"
        p="3"
        borderRadius="control"
        bg="bg.subtle"
        fontFamily="mono"
        fontSize="xs"
        textAlign="center"
      >
        {codes.map((code) => (
          <li key={code}>{code}</li>
        ))}
      </Grid>
      <Flex gap="2">
        <CopyButton flex="1" value={text} label="Copy" />
        <Button asChild flex="1" size="sm" variant="outline" colorPalette="gray">
          <a
            download="hunch-recovery-codes.txt"
            href={`data:text/plain,${encodeURIComponent(text)}`}
          >
            <Download /> Download
          </a>
        </Button>
      </Flex>
      <Button size="lg" onClick={onSaved}>
        I have saved them
      </Button>
    </Stack>
  );
}
