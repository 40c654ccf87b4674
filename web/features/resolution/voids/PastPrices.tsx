import { Button, Flex, Input } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { usePastPrices } from '../../../data/queries/voids.ts';
import { explainError } from '../../../ui/feedback/explainError.ts';
import { FormField } from '../../../ui/forms/FormField.tsx';

interface PastPricesProps {
  marketId: string;
  /** In the outcomes' order. */
  onFound: (prices: string[]) => void;
}

/** Starts stated payouts from how the market stood before something went wrong. */
export function PastPrices({ marketId, onFound }: PastPricesProps): ReactNode {
  const [typed, setTyped] = useState('');
  const { mutate, reset, isPending, error } = usePastPrices(marketId);

  function find(): void {
    const hour = new Date(typed);
    hour.setMinutes(0);
    mutate(hour, { onSuccess: onFound });
  }

  return (
    <FormField
      label="Start from a past hour's prices"
      helper="As that hour began, in your time zone."
      error={error ? explainError(error) : undefined}
    >
      <Flex gap="2" w="full">
        <Input
          type="datetime-local"
          max="9999-12-30T00:00"
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            reset();
          }}
        />
        <Button variant="outline" disabled={typed === ''} loading={isPending} onClick={find}>
          Fill in
        </Button>
      </Flex>
    </FormField>
  );
}
