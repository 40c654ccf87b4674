import { defineRecipe, defineSlotRecipe, type SystemStyleObject } from '@chakra-ui/react';
import { colorTransition, disabled, touchOr } from './parts.ts';

const control = {
  w: 'full',
  minW: '0',
  px: '3',
  appearance: 'none',
  bg: 'bg.panel',
  borderWidth: '1px',
  borderColor: 'border.control',
  borderRadius: 'control',
  // iOS zooms in on a field whose text is smaller than 16 px.
  fontSize: { base: 'md', md: 'sm' },
  fontVariantNumeric: 'normal',
  ...colorTransition,
  _focusVisible: { outlineOffset: '-1px' },
  _invalid: { borderColor: 'border.error', outlineColor: 'border.error' },
  _disabled: disabled,
} satisfies SystemStyleObject;

export const input = defineRecipe({
  base: control,
  variants: {
    size: {
      sm: { h: touchOr('9') },
      md: { h: touchOr('10') },
      lg: { h: '12', fontSize: { base: 'md', md: 'md' } },
      xl: { h: '14', fontSize: { base: '2xl', md: '2xl' }, fontWeight: 'semibold' },
    },
    variant: { outline: {}, subtle: { bg: 'bg.muted', borderColor: 'transparent' } },
  },
  defaultVariants: { size: 'md', variant: 'outline' },
});

export const textarea = defineRecipe({ base: { ...control, py: '2.5', minH: '20' } });

export const nativeSelect = defineSlotRecipe({
  slots: ['root', 'field', 'indicator'],
  base: {
    root: { display: 'flex', position: 'relative', w: 'full' },
    field: { ...control, pe: '9', cursor: 'pointer', textOverflow: 'ellipsis' },
    indicator: {
      display: 'flex',
      alignItems: 'center',
      position: 'absolute',
      insetY: '0',
      insetEnd: '3',
      color: 'fg.muted',
      pointerEvents: 'none',
      _icon: { boxSize: '4' },
    },
  },
  variants: { size: { sm: { field: { h: touchOr('9') } }, md: { field: { h: touchOr('10') } } } },
  defaultVariants: { size: 'md' },
});

export const field = defineSlotRecipe({
  slots: ['root', 'label', 'helperText', 'errorText'],
  base: {
    root: { display: 'flex', flexDirection: 'column', gap: '1.5', w: 'full' },
    label: { textStyle: 'sm', fontWeight: 'medium' },
    helperText: { textStyle: 'xs', color: 'fg.muted' },
    errorText: {
      display: 'flex',
      gap: '1.5',
      textStyle: 'xs',
      fontWeight: 'medium',
      color: 'fg.error',
      fontVariantNumeric: 'normal',
    },
  },
});

export const slider = defineSlotRecipe({
  slots: ['root', 'label', 'control', 'track', 'range', 'thumb'],
  base: {
    root: { display: 'flex', flexDirection: 'column', isolation: 'isolate', _disabled: disabled },
    label: { textStyle: 'sm', fontWeight: 'medium' },
    control: { display: 'flex', alignItems: 'center', h: touchOr('7'), cursor: 'pointer' },
    track: { flex: '1', h: '1.5', overflow: 'hidden', borderRadius: 'full', bg: 'bg.emphasized' },
    range: { h: 'full', bg: 'colorPalette.solid' },
    thumb: {
      boxSize: '5',
      borderWidth: '3px',
      borderColor: 'colorPalette.solid',
      borderRadius: 'full',
      bg: 'white',
      boxShadow: 'sm',
    },
  },
});
