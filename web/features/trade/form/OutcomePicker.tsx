import { Span, Stack, type StackProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Segmented } from '../../../ui/forms/Segmented.tsx';
import { Select } from '../../../ui/forms/Select.tsx';
import { formatCents } from '../../../ui/text/format.ts';
import { choiceOf, choicesFor } from '../order/draft.ts';
import type { Ticket } from '../useTicket.ts';

interface OutcomePickerProps extends StackProps {
  ticket: Pick<Ticket, 'market' | 'draft' | 'edit'>;
  /** Names the controls for screen readers. */
  label: string;
  /** Small, and without prices. */
  compact?: boolean;
  disabled?: boolean;
}

/** Chooses Yes or No, and the outcome where there are more than two. */
export function OutcomePicker(props: OutcomePickerProps): ReactNode {
  const { ticket, label, compact, disabled, ...rest } = props;
  const { market, draft, edit } = ticket;
  const choices = choicesFor(market, draft.outcomeId);
  const hasMany = market.outcomes.length > 2;
  const size = compact ? 'sm' : 'md';
  return (
    <Stack gap="2" direction={compact ? 'row' : 'column'} minW="0" {...rest}>
      {hasMany && (
        <Select
          label={label}
          size={size}
          minW="0"
          maxW={compact ? '64' : undefined}
          fontWeight="medium"
          disabled={disabled}
          options={market.outcomes.map(({ id, name }) => ({ value: id, label: name }))}
          value={draft.outcomeId}
          onChange={(outcomeId) => edit({ outcomeId })}
        />
      )}
      <Segmented
        label={hasMany ? `${label}: Yes or No` : label}
        size={size}
        flexShrink={hasMany ? 0 : 1}
        alignSelf={compact ? 'center' : undefined}
        display="inline-grid"
        gridTemplateColumns="repeat(2, minmax(0, 1fr))"
        css={compact ? undefined : { '& label': { h: '12', fontSize: 'md' } }}
        value={choiceOf(market, draft).tone}
        onChange={(tone) => {
          const chosen = choices.find((choice) => choice.tone === tone);
          if (chosen) edit({ outcomeId: chosen.outcomeId, position: chosen.position });
        }}
        options={choices.map(({ tone, palette, label: name, price }) => ({
          value: tone,
          disabled,
          colorPalette: compact ? undefined : palette,
          label: (
            <>
              <Span truncate>{name}</Span> {!compact && formatCents(price)}
            </>
          ),
        }))}
      />
    </Stack>
  );
}
