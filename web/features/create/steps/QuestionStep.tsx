import { chakra, Grid, Input, Stack, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { MAX_LENGTH } from '#shared/limits';
import { useCategories } from '../../../data/queries/categories.ts';
import { Problem } from '../../../ui/feedback/Problem.tsx';
import { FormField } from '../../../ui/forms/FormField.tsx';
import { TextField } from '../../../ui/forms/TextField.tsx';
import { IF_EMPTY } from '../readDraft.ts';
import type { DraftForm } from '../useDraftForm.ts';
import { SimilarMarkets } from './SimilarMarkets.tsx';
import { Step } from './Step.tsx';

function Categories({ form: { draft, register, problems } }: { form: DraftForm }): ReactNode {
  const categories = useCategories();
  return (
    <Stack gap="1.5">
      <Text textStyle="sm" fontWeight="medium">
        Category
      </Text>
      <Grid
        role="radiogroup"
        aria-label="Category"
        aria-invalid={Boolean(problems.category)}
        tabIndex={-1}
        templateColumns={{ base: 'repeat(2, 1fr)', sm: 'repeat(auto-fill, minmax(10rem, 1fr))' }}
        gap="2"
        borderRadius="control"
      >
        {categories.map(({ slug, name, emoji }) => (
          <chakra.label
            key={slug}
            position="relative"
            display="flex"
            alignItems="center"
            gap="1.5"
            h="touch"
            px={{ base: '2', sm: '3' }}
            borderWidth="1px"
            borderRadius="control"
            textStyle="sm"
            fontWeight="medium"
            css={{
              '&:has(:focus-visible)': { outline: '2px solid {colors.border.focus}' },
              ...(slug === draft.category
                ? { bg: 'brand.subtle', borderColor: 'brand.solid', color: 'brand.fg' }
                : { _hover: { bg: 'bg.subtle', borderColor: 'border.emphasized' } }),
            }}
          >
            <chakra.input
              type="radio"
              value={slug}
              {...register('category')}
              position="absolute"
              inset="0"
              boxSize="full"
              opacity="0"
              cursor="pointer"
            />
            <span aria-hidden>{emoji}</span> {name}
          </chakra.label>
        ))}
      </Grid>
      <Problem>{problems.category}</Problem>
    </Stack>
  );
}

export function QuestionStep({ form }: { form: DraftForm }): ReactNode {
  const { control, draft, parsed, register } = form;
  return (
    <Step
      number={1}
      title="Ask a question"
      hint="One that will have a clear, public answer by a known date."
      isDone={!parsed.problems.title && !parsed.problems.category}
    >
      <TextField
        label="Question"
        placeholder="Will it snow in Paris on New Year's Day?"
        limit={MAX_LENGTH.title}
        control={control}
        name="title"
        required={IF_EMPTY.title}
        singleLine
        minH="12"
        fontSize={{ base: 'md', md: 'md' }}
        fontWeight="medium"
        resize="none"
      />
      <Categories form={form} />
      <SimilarMarkets title={draft.title} />
      <TextField
        label="Background (optional)"
        placeholder="What a trader who is new to the subject should know"
        limit={MAX_LENGTH.description}
        control={control}
        name="description"
      />
      <FormField
        label="Tags (optional)"
        helper="They link markets on one subject. Put commas between them."
        error={parsed.problems.tags}
      >
        <Input
          autoComplete="off"
          autoCapitalize="off"
          placeholder="weather, paris"
          {...register('tags')}
        />
      </FormField>
    </Step>
  );
}
