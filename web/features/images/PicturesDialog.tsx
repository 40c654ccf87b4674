import { Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { MAX_LENGTH } from '#shared/limits';
import { isYesNo } from '#shared/markets/outcomes';
import { api } from '../../data/api/client.ts';
import { storeMarket } from '../../data/queries/markets.ts';
import { markAsRead } from '../../data/queries/wording.ts';
import { toast } from '../../ui/feedback/toast.ts';
import { TextField } from '../../ui/forms/TextField.tsx';
import { FormSheet, type MarketDialogProps } from '../../ui/overlays/FormSheet.tsx';
import { ImagePicker } from './ImagePicker.tsx';
import { useIsUploading, type UploadedImage } from './upload.ts';

interface PicturesDialogProps extends MarketDialogProps {
  needsReason: boolean;
  withOutcomes: boolean;
}

export function PicturesDialog(props: PicturesDialogProps): ReactNode {
  const { market, needsReason, withOutcomes, open, onClose } = props;
  // By the id of the market or the outcome.
  const [chosen, setChosen] = useState<Record<string, UploadedImage | null>>({});
  const { control, handleSubmit, reset } = useForm({ defaultValues: { reason: '' } });
  const isUploading = useIsUploading();
  const images = Object.entries(chosen).map(([id, image]) => ({
    outcome: id === market.id ? undefined : id,
    imageId: image?.id ?? null,
  }));
  const request = useMutation({
    mutationFn: (reason: string | undefined) =>
      api.call('PATCH /api/markets/:marketId/images', { marketId: market.id, images, reason }),
    onSuccess(changed) {
      markAsRead(changed);
      storeMarket(changed);
      toast.success({ title: 'Pictures saved' });
      setChosen({});
      reset();
      onClose();
    },
  });
  const subjects = [
    { id: market.id, name: 'The market', imageUrl: market.imageUrl },
    ...market.outcomes.filter(({ imageUrl }) => withOutcomes && (imageUrl ?? !isYesNo(market))),
  ];

  return (
    <FormSheet
      open={open}
      onClose={onClose}
      title="Pictures"
      market={market}
      onSubmit={handleSubmit(({ reason }) => request.mutate(needsReason ? reason : undefined))}
      request={request}
      submitLabel="Save pictures"
      submitProps={{ disabled: images.length === 0 || isUploading }}
    >
      <Text textStyle="sm" color="fg.muted">
        {needsReason
          ? 'The change goes on the market’s record, and its holders are told.'
          : 'Once others have taken part, only an operator can change a picture.'}
      </Text>
      {subjects.map(({ id, name, imageUrl }) => (
        <ImagePicker
          key={id}
          label={`Picture: ${name}`}
          url={id in chosen ? chosen[id]?.url : imageUrl}
          onChange={(image) => setChosen((before) => ({ ...before, [id]: image }))}
        >
          {name}
        </ImagePicker>
      ))}
      {needsReason && (
        <TextField
          label="Reason"
          helper="Everyone can read it, with your handle."
          limit={MAX_LENGTH.reason}
          control={control}
          name="reason"
          required="Give a reason."
        />
      )}
    </FormSheet>
  );
}
