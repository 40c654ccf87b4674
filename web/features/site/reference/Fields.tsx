import { Box, chakra, Flex, Span, Text } from '@chakra-ui/react';
import { Fragment, type ReactNode } from 'react';
import type { JsonSchema } from '#shared/openapi';
import { Markdown } from './Markdown.tsx';
import { boundsOf, shapesOf, typeOf, type Field } from './model.ts';

interface FieldsProps {
  /** One list of fields for each form that the object can take. */
  shapes: Field[][];
  named: Record<string, JsonSchema>;
}

function FieldRow({ field, named }: { field: Field; named: FieldsProps['named'] }): ReactNode {
  const { name, required, schema } = field;
  const inner = shapesOf(schema, named);
  return (
    <Box as="li" py="1.5" borderTopWidth="1px">
      <Flex align="baseline" wrap="wrap" columnGap="2" overflowWrap="anywhere">
        <Span fontFamily="mono" fontSize="sm" fontWeight="medium">
          {name}
        </Span>
        <Span textStyle="xs" color="fg.muted">
          {[typeOf(schema), ...(required ? [] : ['optional']), ...boundsOf(schema)].join(' · ')}
        </Span>
      </Flex>
      {schema.description && <Markdown fontSize="xs">{schema.description}</Markdown>}
      {inner.length > 0 && (
        <details>
          <chakra.summary w="fit" py="1" textStyle="xs" color="brand.fg" cursor="pointer">
            Fields of {name}
          </chakra.summary>
          <Box ps="3" borderStartWidth="2px">
            <Fields shapes={inner} named={named} />
          </Box>
        </details>
      )}
    </Box>
  );
}

export function Fields({ shapes, named }: FieldsProps): ReactNode {
  return shapes.map((fields, form) => (
    <Fragment key={form}>
      {form > 0 && (
        <Text py="2" textStyle="xs" fontWeight="semibold">
          or
        </Text>
      )}
      <ul>
        {fields.map((field) => (
          <FieldRow key={field.name} field={field} named={named} />
        ))}
      </ul>
    </Fragment>
  ));
}
