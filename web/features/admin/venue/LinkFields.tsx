import { Button, Grid, IconButton, Input, Stack, Text } from '@chakra-ui/react';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFieldArray, useFormState, type UseFormReturn } from 'react-hook-form';
import { LINK_PROBLEM, LOOK_LIMITS, spellLink } from '#shared/venue/look';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { textProblem } from '../../../ui/forms/textLength.ts';
import type { LookValues } from './lookValues.ts';

export function LinkFields({ form }: { form: UseFormReturn<LookValues> }): ReactNode {
  const { control, register } = form;
  const { fields, append, remove } = useFieldArray({ control, name: 'links' });
  const { errors } = useFormState({ control });
  return (
    <Stack as="fieldset" gap="3" minW="0">
      <Text as="legend" mb="2" fontSize="sm" fontWeight="medium">
        Links in the footer
      </Text>
      {fields.map(({ id }, index) => (
        <Grid
          key={id}
          templateColumns={{ base: '1fr auto', sm: '2fr 3fr auto' }}
          gap="2"
          alignItems="start"
        >
          <FormField
            label={`Label ${index + 1}`}
            error={errors.links?.[index]?.label?.message}
            gridColumn={{ base: '1 / -1', sm: 'auto' }}
          >
            <Input
              placeholder="Help"
              {...register(`links.${index}.label`, {
                validate: (label) => textProblem(label, LOOK_LIMITS.label, 'Give it a label.'),
              })}
            />
          </FormField>
          <FormField label={`Address ${index + 1}`} error={errors.links?.[index]?.url?.message}>
            <Input
              inputMode="url"
              autoCapitalize="off"
              placeholder="example.com/help"
              {...register(`links.${index}.url`, {
                validate: (url) => (spellLink(url) ? undefined : `It ${LINK_PROBLEM}`),
              })}
            />
          </FormField>
          <IconButton
            aria-label={`Remove link ${index + 1}`}
            variant="ghost"
            colorPalette="gray"
            mt="1.625rem"
            onClick={() => remove(index)}
          >
            <X />
          </IconButton>
        </Grid>
      ))}
      {fields.length < LOOK_LIMITS.links && (
        <Button size="sm" variant="outline" w="fit" onClick={() => append({ label: '', url: '' })}>
          <Plus /> Add a link
        </Button>
      )}
    </Stack>
  );
}
