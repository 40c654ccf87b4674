import { Grid } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { ProfileView } from '#shared/views';
import { Notice } from '../../../ui/feedback/Notice.tsx';
import { Panel } from '../../../ui/layout/Panel.tsx';
import { plural } from '../../../ui/text/plural.ts';
import { Prose } from '../../../ui/text/Prose.tsx';
import { CalibrationPlot, CalibrationTable } from '../accuracy/Calibration.tsx';
import { ENOUGH_RESULTS } from '../accuracy/interval.ts';

/** With fewer, each point is one bet at 0% or 100%, and a picture would only mislead. */
const ENOUGH_TO_PLOT = 10;

export function TraderCalibration({ buckets }: { buckets: ProfileView['calibration'] }): ReactNode {
  const total = (of: (bucket: (typeof buckets)[number]) => number): number =>
    buckets.reduce((sum, bucket) => sum + of(bucket), 0);
  const count = total((bucket) => bucket.count);
  const expected = total((bucket) => bucket.count * Number(bucket.averagePrice));
  return (
    <Panel as="section" aria-label="Calibration" title="Calibration" spaceY="3">
      <Prose>
        {count === 0
          ? "Nothing to score yet. A side counts once someone else's market resolves with a winner."
          : `Of ${plural(count, 'side')} bought, ${total(({ cameTrue }) => cameTrue)} came true. The prices paid implied ${expected.toFixed(1)}.`}
      </Prose>
      {count > 0 && count < ENOUGH_RESULTS && (
        <Notice status="info" role="note">
          With only {plural(count, 'result')}, this is mostly luck.
        </Notice>
      )}
      {count >= ENOUGH_TO_PLOT && (
        <Grid
          templateColumns={{ base: 'minmax(0, 1fr)', md: 'minmax(0, 1fr) 20rem' }}
          alignItems="start"
          gap="6"
        >
          <CalibrationPlot buckets={buckets} priceLabel="Price paid" />
          <CalibrationTable buckets={buckets} />
        </Grid>
      )}
    </Panel>
  );
}
