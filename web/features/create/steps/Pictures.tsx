import { Grid, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { ImagePicker } from '../../images/index.ts';
import type { MarketForm } from '../useMarketForm.ts';

export function Pictures({ form }: { form: MarketForm }): ReactNode {
  const { draft, parsed, setValue } = form;
  const outcomes = draft.kind === 'multiple' ? parsed.odds.outcomes : [];
  return (
    <Panel
      as="section"
      aria-label="Pictures"
      title="Pictures (optional)"
      p={{ base: '4', md: '6' }}
    >
      <Stack gap="4">
        <Text textStyle="sm" color="fg.muted">
          {form.isVisitor
            ? 'Log in to add pictures. Your draft is kept.'
            : 'They are cropped to a square, and fixed once someone else has taken part.'}
        </Text>
        {!form.isVisitor && (
          <Grid templateColumns="repeat(auto-fill, minmax(14rem, 1fr))" gap="3">
            <ImagePicker
              label="Picture: The market"
              url={draft.image?.url}
              onChange={(image) => setValue('image', image)}
            >
              The market
            </ImagePicker>
            {outcomes.map(({ row, name }) => (
              <ImagePicker
                key={row}
                label={`Picture: ${name}`}
                url={draft.outcomes[row]?.image?.url}
                onChange={(image) => setValue(`outcomes.${row}.image`, image)}
              >
                {name}
              </ImagePicker>
            ))}
          </Grid>
        )}
      </Stack>
    </Panel>
  );
}
