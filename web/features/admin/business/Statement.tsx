import { Button, Flex } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { toIso } from '#shared/time';
import { useIsOffline } from '../../../data/api/connection.ts';
import { Select } from '../../../ui/forms/Select.tsx';
import { useNow } from '../../../ui/hooks/useNow.ts';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { Prose } from '../../../ui/text/Prose.tsx';
import { formatPeriod } from './measures.ts';

/** Latest first. */
function monthsSince(first: string, now: number): string[] {
  const months: string[] = [];
  const day = new Date(now);
  do {
    months.push(toIso(day.getTime()).slice(0, 7));
    day.setUTCDate(0);
  } while (toIso(day.getTime()) > first);
  return months;
}

export function Statement(props: { firstMonth: string; isCounting: boolean }): ReactNode {
  const months = monthsSince(props.firstMonth, useNow());
  const [month = months[0] ?? '', setMonth] = useState<string>();
  const isOffline = useIsOffline();
  const label = (
    <>
      <Download /> Download CSV
    </>
  );
  return (
    <Panel as="section" aria-label="Monthly statement" title="Monthly statement">
      <Prose>
        The house's cash, day by day, from the month's opening balance to its closing balance.
      </Prose>
      <Flex wrap="wrap" gap="2" mt="3">
        <Select
          label="Month"
          flex="1 1 10rem"
          options={months.map((value) => ({ value, label: formatPeriod(value) }))}
          value={month}
          onChange={setMonth}
        />
        {isOffline || props.isCounting ? (
          <Button variant="outline" disabled>
            {label}
          </Button>
        ) : (
          <Button variant="outline" asChild>
            <a href={`/api/operator/house/statement.csv?month=${month}`} download>
              {label}
            </a>
          </Button>
        )}
      </Flex>
    </Panel>
  );
}
