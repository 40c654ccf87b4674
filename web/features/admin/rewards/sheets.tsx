import { Input } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Controller, useForm } from 'react-hook-form';
import { MAX_LENGTH } from '#shared/limits';
import { MAX_REFERRAL_SHARE } from '#shared/markets/rewards';
import { CENT, fromDecimal, toDecimal } from '#shared/money';
import type { RewardsConsoleView } from '#shared/views';
import { api } from '../../../data/api/client.ts';
import { refresh } from '../../../data/cache/refresh.ts';
import { rewardsConsoleQuery } from '../../../data/queries/rewards.ts';
import { siteQuery } from '../../../data/queries/site.ts';
import { useAccountId } from '../../../data/session/session.ts';
import { toast } from '../../../ui/feedback/toast.ts';
import {
  readAmount,
  readHundredths,
  writeAmount,
  type TypedAmount,
} from '../../../ui/forms/amount.ts';
import { AmountInput } from '../../../ui/forms/AmountInput.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { FormSheet } from '../../../ui/overlays/FormSheet.tsx';
import { formatPercent } from '../../../ui/text/format.ts';

export type RewardedMarket = Omit<RewardsConsoleView['markets'][number], 'isPaying'>;

interface SettingSheetProps {
  title: string;
  subject: string;
  label: string;
  helper: string;
  initial: string;
  unit?: { prefix: string; suffix: string };
  read: (typed: string) => TypedAmount;
  send: (value: string, reason: string) => Promise<RewardsConsoleView>;
  onSaved?: () => void;
  onClose: () => void;
}

/** Asks for one figure and a reason. */
function SettingSheet(props: SettingSheetProps): ReactNode {
  const { title, subject, label, helper, read, onClose } = props;
  const accountId = useAccountId();
  const { control, register, handleSubmit, formState } = useForm({
    defaultValues: { figure: props.initial, reason: '' },
  });
  const request = useMutation({
    mutationFn: ({ figure, reason }: { figure: string; reason: string }) =>
      props.send(toDecimal(read(figure).value ?? 0n), reason),
    onSuccess(answer) {
      rewardsConsoleQuery.setData(undefined, answer, accountId);
      refresh(siteQuery);
      toast.success({ title: `${title} saved` });
      props.onSaved?.();
      onClose();
    },
  });

  function problemOf(typed: string): string | undefined {
    const { value, error } = read(typed);
    return value === undefined ? (error ?? 'Enter a number') : undefined;
  }

  return (
    <FormSheet
      open
      {...{ title, subject, request, onClose }}
      submitLabel="Save"
      onSubmit={handleSubmit((typed) => request.mutate(typed))}
    >
      <FormField label={label} helper={helper} error={formState.errors.figure?.message}>
        <Controller
          control={control}
          name="figure"
          rules={{ validate: problemOf }}
          render={({ field }) => <AmountInput size="md" {...props.unit} {...field} />}
        />
      </FormField>
      <FormField
        label="Reason"
        helper="Kept in the operators' log."
        error={formState.errors.reason?.message}
      >
        <Input
          maxLength={MAX_LENGTH.reason}
          {...register('reason', { validate: (typed) => typed.trim() !== '' || 'Give a reason' })}
        />
      </FormField>
    </FormSheet>
  );
}

function readDailyReward(typed: string): TypedAmount {
  const read = readAmount(typed, 'The reward');
  return read.value && read.value < CENT ? { error: 'The least is $0.01' } : read;
}

function readShare(typed: string): TypedAmount {
  const { value: percent, error } = readHundredths(typed, 'The share');
  if (percent === undefined) return { error };
  if (percent % 100n !== 0n) return { error: 'Use at most 4 decimal places' };
  const value = percent / 100n;
  if (value > MAX_REFERRAL_SHARE)
    return { error: `The most is ${formatPercent(MAX_REFERRAL_SHARE)}` };
  return { value };
}

export function DailyRewardSheet({
  market: { marketId, title, dailyReward: before },
  ...ends
}: { market: RewardedMarket } & Pick<SettingSheetProps, 'onSaved' | 'onClose'>): ReactNode {
  return (
    <SettingSheet
      title="Daily reward"
      subject={title}
      label="Each day"
      helper="The most that this market's makers earn together, until it ends. 0 stops it."
      initial={before === '0' ? '' : writeAmount(fromDecimal(before))}
      read={readDailyReward}
      send={(dailyReward, reason) =>
        api.call('PUT /api/operator/rewards/markets/:marketId', { marketId, dailyReward, reason })
      }
      {...ends}
    />
  );
}

export function ReferralShareSheet(props: { share: string; onClose: () => void }): ReactNode {
  return (
    <SettingSheet
      title="Referral share"
      subject="It holds for the fees that are paid from now on."
      label="Part of the house's half"
      helper={`At most ${formatPercent(MAX_REFERRAL_SHARE)}. 0 turns referrals off.`}
      initial={props.share === '0' ? '' : toDecimal(fromDecimal(props.share) * 100n)}
      unit={{ prefix: '', suffix: '%' }}
      read={readShare}
      send={(share, reason) => api.call('PUT /api/operator/rewards/referrals', { share, reason })}
      onClose={props.onClose}
    />
  );
}
